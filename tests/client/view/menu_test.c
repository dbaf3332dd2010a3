#include "client/view/hud/chat.h"
#include "client/view/menu/menu.h"
#include "tests/support/suite.h"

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

RUN_TESTS("menu", a_field_edits_whole_characters_and_refuses_what_does_not_fit,
          keys_pad_and_mouse_work_the_same_rows, the_key_that_opens_chat_is_not_typed)
