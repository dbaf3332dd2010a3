#include "client/app/input/controls.h"
#include "tests/support/suite.h"

#include <string.h>

static UserSettings settings;

static bool load(Keymap *keymap, const char *action, const char *keys, Error *error)
{
    ck_assert(user_settings_put(&settings, "keys", action, keys));
    return keymap_load(keymap, &settings, error);
}

START_TEST(every_key_is_read_back_from_its_name)
{
    for (int key = 1; key < KEY_COUNT; key++) {
        const Label name = key_name((Key)key);
        ck_assert_ptr_null(strchr(name.text, ','));
        ck_assert_int_eq(key_named(name.text), key);
    }
}
END_TEST

START_TEST(a_key_that_is_taken_leaves_its_old_action_even_after_saving)
{
    settings = user_settings_default();
    Keymap keymap = keymap_default;
    keymap_bind(&keymap, ACTION_HOOK, SDL_SCANCODE_SPACE);
    keymap_bind(&keymap, ACTION_TIE, SDL_SCANCODE_COMMA);
    Error error;
    ck_assert(keymap_store(&keymap, &settings, &error));
    ck_assert_str_eq(user_settings_get(&settings, "keys", "hook"), "Space, J, Left click");
    ck_assert_str_eq(user_settings_get(&settings, "keys", "jump"), "none");
    ck_assert_ptr_null(user_settings_get(&settings, "keys", "left"));

    Keymap loaded;
    ck_assert(keymap_load(&loaded, &settings, &error));
    ck_assert_mem_eq(loaded.keys, keymap.keys, sizeof keymap.keys);
    ck_assert(keymap_store(&keymap_default, &settings, &error));
    ck_assert_int_eq(settings.entry_count, 0);
}
END_TEST

START_TEST(a_typed_line_may_have_any_case_and_spacing)
{
    settings = user_settings_default();
    Keymap keymap;
    ck_assert(load(&keymap, "Jump", "w ,MOUSE 4,", &(Error){0}));
    ck_assert_int_eq(keymap_action(&keymap, SDL_SCANCODE_W), ACTION_JUMP);
    ck_assert_int_eq(keymap_action(&keymap, KEY_MOUSE + SDL_BUTTON_X1), ACTION_JUMP);
    ck_assert_int_eq(keymap_action(&keymap, SDL_SCANCODE_SPACE), ACTION_NONE);
    ck_assert_int_eq(keymap.keys[ACTION_REEL_IN][0], SDL_SCANCODE_UP);
}
END_TEST

START_TEST(a_bad_line_is_explained_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"jump", "Spcae", "[keys] jump: no key is called \"Spcae\""},
        {"jump", "Escape", "Escape cannot"},
        {"jump", "1, 2, 3, 4", "at most 3"},
        {"jump", ",", "Comma"},
        {"jump", "X", "X is already the key of tie"},
        {"jmup", "Z", "no such action"},
        {"reel in", "Z", "did you mean \"reel_in\"?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        settings = user_settings_default();
        Keymap keymap;
        Error error;
        ck_assert(load(&keymap, "tie", "X", &error));
        ck_assert(!load(&keymap, cases[i][0], cases[i][1], &error));
        ck_assert_msg(strstr(error.text, cases[i][2]), "%s", error.text);
        ck_assert_int_eq(keymap_action(&keymap, SDL_SCANCODE_SPACE), ACTION_JUMP);
        ck_assert_int_eq(keymap_action(&keymap, SDL_SCANCODE_X), ACTION_TIE);
    }
}
END_TEST

START_TEST(a_mouse_button_aims_only_while_it_hooks_or_shoots)
{
    Keymap keymap = keymap_default;
    keymap_bind(&keymap, ACTION_JUMP, KEY_MOUSE + SDL_BUTTON_LEFT);
    keymap_bind(&keymap, ACTION_HOOK, KEY_MOUSE + SDL_BUTTON_X1);
    Controls controls = {.keymap = &keymap};
    controls_event(&controls,
                   &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    ck_assert_int_eq(controls_take(&controls, (Vec2){1, 0}).buttons, BUTTON_JUMP);
    controls_event(&controls,
                   &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X1}});
    ck_assert_int_eq(controls_take(&controls, (Vec2){1, 0}).buttons,
                     BUTTON_JUMP | BUTTON_GRAPPLE | BUTTON_AIM);
}
END_TEST

START_TEST(a_mistyped_line_outlives_the_rebinding_of_another)
{
    settings = user_settings_default();
    Keymap keymap;
    Error error;
    ck_assert(!load(&keymap, "jump", "Spcae", &error));
    keymap_bind(&keymap, ACTION_TIE, SDL_SCANCODE_X);
    ck_assert(keymap_store(&keymap, &settings, &error));
    ck_assert_pstr_eq(user_settings_get(&settings, "keys", "jump"), "Spcae");
    keymap_bind(&keymap, ACTION_JUMP, SDL_SCANCODE_Z);
    ck_assert(keymap_store(&keymap, &settings, &error));
    ck_assert_pstr_eq(user_settings_get(&settings, "keys", "jump"), "Z, Space");
}
END_TEST

RUN_TESTS("keymap", a_mistyped_line_outlives_the_rebinding_of_another,
          every_key_is_read_back_from_its_name,
          a_key_that_is_taken_leaves_its_old_action_even_after_saving,
          a_typed_line_may_have_any_case_and_spacing, a_bad_line_is_explained_and_changes_nothing,
          a_mouse_button_aims_only_while_it_hooks_or_shoots)
