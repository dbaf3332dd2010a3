#include "client/view/hud/chat.h"
#include "client/view/menu/menu.h"
#include "client/view/settings.h"
#include "shared/base/disk.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define KEY(code) (&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = (code)}})
#define TYPED(letter) (&(SDL_Event){.text = {SDL_TEXTINPUT, .text = {(letter)}}})
#define PAD(which) (&(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (which)}})

START_TEST(a_field_edits_whole_characters_and_refuses_what_does_not_fit)
{
    Field field = {.size = 8};
    field_insert(&field, "aé€\r\n");
    field_event(&field, KEY(SDLK_LEFT));
    field_event(&field, KEY(SDLK_BACKSPACE));
    field_insert(&field, "€€");
    ck_assert_str_eq(field.text, "a€");
    ck_assert(field.overflowed);
}
END_TEST

START_TEST(keys_pad_and_mouse_work_the_same_rows)
{
    static Menu menu;
    bool on = false;
    double level = 0.5;
    menu_add(&menu, (Row){0}, "heading");
    menu_add(&menu, (Row){1, .toggle = &on}, "toggle");
    menu_add(&menu, (Row){2, .slider = &level}, "slider");
    for (int i = 0; i < 20; i++)
        menu_add(&menu, (Row){3, .item = i}, "item");
    menu_end(&menu);
    menu_place(&menu, (Bounds){{0, 0}, {400, 5 * ROW_HEIGHT}}, 2);
    menu_event(&menu, PAD(SDL_CONTROLLER_BUTTON_A));
    ck_assert(on);
    menu_event(&menu, PAD(SDL_CONTROLLER_BUTTON_DPAD_UP));
    ck_assert_int_eq(menu_event(&menu, KEY(SDLK_RETURN)).item, 19);
    const SDL_Event click = {.button = {SDL_MOUSEBUTTONDOWN, .button = 1, .x = 9, .y = 100}};
    ck_assert_int_eq(menu_event(&menu, &click).item, 16);
    menu_focus(&menu, 2);
    menu_event(&menu, KEY(SDLK_RIGHT));
    ck_assert_double_eq_tol(level, 0.55, 1e-9);
}
END_TEST

START_TEST(the_key_that_opens_chat_is_not_typed)
{
    static Chat chat;
    chat_open(&chat);
    chat_event(&chat, TYPED('t'));
    chat_event(&chat, KEY(SDLK_h));
    chat_event(&chat, TYPED('h'));
    const char *line = chat_event(&chat, KEY(SDLK_RETURN));
    ck_assert_pstr_eq(line, "h");
}
END_TEST

START_TEST(settings_come_back_and_a_broken_file_is_kept)
{
    Settings settings = {.name = "Zoë ; #1"};
    settings_note_server(&settings, "pier");
    settings_note_server(&settings, "quay");
    settings_note_server(&settings, "pier");
    ck_assert(settings_save(&settings) && settings_load(&settings));
    ck_assert_str_eq(settings.name, "Zoë ; #1");
    ck_assert_int_eq(settings.recent_count, 2);
    ck_assert_str_eq(settings.recent[0], "pier");

    char path[PATH_SIZE];
    ck_assert(disk_user_path(path, FOLDER_CONFIG, "settings.ini", &(Error){0}));
    scratch_write(path, "[player]\noops\n");
    ck_assert(!settings_load(&settings) && !settings_save(&settings));
    ck_assert_ptr_nonnull(strstr(settings.trouble.text, "line 2"));
    char *text = scratch_read(path);
    ck_assert_str_eq(text, "[player]\noops\n");
    free(text);
}
END_TEST

RUN_TESTS("menu", a_field_edits_whole_characters_and_refuses_what_does_not_fit,
          keys_pad_and_mouse_work_the_same_rows, the_key_that_opens_chat_is_not_typed,
          settings_come_back_and_a_broken_file_is_kept)
