#include "client/app/hud/chat/chat.h"
#include "client/app/input/touch.h"
#include "client/app/ui/menu.h"
#include "tests/support/suite.h"

#include <SDL.h>

#define KEY(code) (&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = (code)}})
#define TYPED(letter) (&(SDL_Event){.text = {SDL_TEXTINPUT, .text = {(letter)}}})
#define PAD(which) (&(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (which)}})

START_TEST(a_field_edits_whole_characters_and_refuses_what_does_not_fit)
{
    TextField field = {.size = 8};
    text_field_insert(&field, "aé€\r\n");
    text_field_event(&field, KEY(SDLK_LEFT));
    text_field_event(&field, KEY(SDLK_BACKSPACE));
    text_field_insert(&field, "€€");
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

/* A button, five cards in lines of three, a heading, and two more cards. */
static void list_cards(Menu *menu)
{
    menu_add(menu, (Row){.id = 1}, "button");
    for (int i = 0; i < 7; i++) {
        if (i == 5)
            menu_add(menu, (Row){0}, "heading");
        menu_add(menu, (Row){2, i, .course = catalogue}, "card");
    }
    menu_end(menu);
    menu_place(menu, (Bounds){{0, 0}, {660, 7 * ROW_HEIGHT}}, 1);
}

START_TEST(arrows_move_through_cards_as_a_grid_and_keep_the_focus_in_view)
{
    static Menu menu;
    list_cards(&menu);
    const struct {
        SDL_Keycode key;
        int item;
    } steps[] = {{SDLK_DOWN, 0}, {SDLK_RIGHT, 1}, {SDLK_RIGHT, 2},
                 {SDLK_DOWN, 4}, {SDLK_DOWN, 6},  {SDLK_LEFT, 5},
                 {SDLK_LEFT, 4}, {SDLK_UP, 1},    {SDLK_PAGEDOWN, 4}};
    for (size_t i = 0; i < SDL_arraysize(steps); i++) {
        menu_event(&menu, KEY(steps[i].key));
        const MenuSelection chosen = menu_event(&menu, PAD(SDL_CONTROLLER_BUTTON_A));
        ck_assert_msg(chosen.id == 2 && chosen.item == steps[i].item, "step %zu", i);
        ck_assert(bounds_cover(menu.list, menu_row_bounds(&menu, menu.focus)));
    }
}
END_TEST

static MenuSelection touch_at(Menu *menu, uint32_t type, float x, float y)
{
    static Touch touch;
    SDL_Event event = {.tfinger = {type, 0, 1, 1, x, y}};
    touch_translate(&touch, &event);
    return menu_event(menu, &event);
}

START_TEST(a_click_or_a_tap_takes_the_card_under_it_and_a_drag_scrolls)
{
    static Menu menu;
    list_cards(&menu);
    SDL_Event click = {.button = {SDL_MOUSEBUTTONDOWN, .button = 1, .x = 300, .y = 280}};
    ck_assert_int_eq(menu_event(&menu, &click).item, 4);
    click.button.x = 600;
    ck_assert_int_eq(menu_event(&menu, &click).id, MENU_NOTHING);

    touch_at(&menu, SDL_FINGERDOWN, 300, 300);
    touch_at(&menu, SDL_FINGERMOTION, 300, 0);
    ck_assert_int_eq(touch_at(&menu, SDL_FINGERUP, 300, 0).id, MENU_NOTHING);
    touch_at(&menu, SDL_FINGERDOWN, 300, 280);
    ck_assert_int_eq(touch_at(&menu, SDL_FINGERUP, 300, 280).item, 6);
}
END_TEST

START_TEST(the_key_that_opens_chat_is_not_typed)
{
    static Chat chat;
    chat_open(&chat, false);
    chat_event(&chat, TYPED('t'));
    chat_event(&chat, KEY(SDLK_h));
    chat_event(&chat, TYPED('h'));
    const char *line = chat_event(&chat, KEY(SDLK_RETURN));
    ck_assert_pstr_eq(line, "h");
}
END_TEST

static void press_with_ctrl(TextField *field, SDL_Scancode place, SDL_Keycode letter)
{
    text_field_event(field,
                     &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {place, letter, KMOD_LCTRL}}});
}

START_TEST(shortcuts_work_in_any_alphabet)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_SetClipboardText("pier");
    TextField field = {.size = TEXT_FIELD_SIZE};
    press_with_ctrl(&field, SDL_SCANCODE_V, L'м');
    text_field_event(&field, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "м"}});
    press_with_ctrl(&field, SDL_SCANCODE_V, L'ω');
    ck_assert_str_eq(field.text, "pierpier");
    press_with_ctrl(&field, SDL_SCANCODE_U, L'г');
    ck_assert_str_eq(field.text, "");
    /* Dvorak has its V elsewhere. */
    press_with_ctrl(&field, SDL_SCANCODE_V, SDLK_k);
    press_with_ctrl(&field, SDL_SCANCODE_PERIOD, SDLK_v);
    text_field_event(&field, KEY(SDLK_s));
    text_field_event(&field, TYPED('s'));
    ck_assert_str_eq(field.text, "piers");
    SDL_Quit();
}
END_TEST

START_TEST(a_pasted_name_loses_the_no_break_spaces_at_its_ends)
{
    TextField field = {.size = NAME_SIZE};
    text_field_insert(&field, "\u00a0 voilà \u00a0");
    ck_assert_str_eq(text_field_trim(&field), "voilà");
    text_field_insert(&field, "!");
    ck_assert_str_eq(field.text, "voilà!");
}
END_TEST

RUN_TESTS("menu", a_pasted_name_loses_the_no_break_spaces_at_its_ends,
          arrows_move_through_cards_as_a_grid_and_keep_the_focus_in_view,
          a_click_or_a_tap_takes_the_card_under_it_and_a_drag_scrolls,
          shortcuts_work_in_any_alphabet,
          a_field_edits_whole_characters_and_refuses_what_does_not_fit,
          keys_pad_and_mouse_work_the_same_rows, the_key_that_opens_chat_is_not_typed)
