#include "client/app/input/controls.h"
#include "client/app/input/pad_settings.h"
#include "tests/support/suite.h"

#include <SDL.h>
#include <string.h>

/* A virtual pad, whose events come through SDL as a real one's do. */
typedef struct {
    Controls controls;
    SDL_Joystick *stick;
    Action begun; /* the latest */
} Rig;

static void pump(Rig *rig)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        gamepad_plug(&event);
        const Action action = controls_event(&rig->controls, &event);
        rig->begun = action != ACTION_NONE ? action : rig->begun;
    }
}

static void push(Rig *rig, SDL_GameControllerAxis axis, double share)
{
    SDL_JoystickSetVirtualAxis(rig->stick, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
    pump(rig);
}

static void button(Rig *rig, SDL_GameControllerButton which, bool down)
{
    SDL_JoystickSetVirtualButton(rig->stick, which, down);
    pump(rig);
}

static void plug(Rig *rig)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    rig->stick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ck_assert_ptr_nonnull(rig->stick);
    pump(rig);
}

static Input tick(Rig *rig)
{
    return controls_take(&rig->controls, (Vec2){0, 0});
}

START_TEST(the_left_stick_rises_smoothly_from_its_dead_zone_to_full)
{
    Rig rig = {0};
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTX, 0.15);
    ck_assert(input_equal(tick(&rig), (Input){0}));
    int before = 0;
    for (int tenths = 2; tenths <= 9; tenths++) {
        push(&rig, SDL_CONTROLLER_AXIS_LEFTX, tenths / 10.0);
        const Input input = tick(&rig);
        ck_assert(input.move > before && input.move <= before + 20);
        before = (int)input.move;
    }
    ck_assert_int_eq(before, AXIS_MAX);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTY, 0.2);
    ck_assert_int_eq(tick(&rig).reel, 0);
    SDL_Quit();
}
END_TEST

START_TEST(a_diagonal_on_a_round_gate_works_both_drives_in_full)
{
    Rig rig = {0};
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTX, -0.7);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTY, -0.7);
    ck_assert(input_equal(tick(&rig), (Input){.move = -AXIS_MAX, .reel = -AXIS_MAX}));
    SDL_Quit();
}
END_TEST

START_TEST(the_right_stick_aims_and_a_trigger_hooks)
{
    Rig rig = {0};
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_RIGHTX, 0.2);
    ck_assert_int_eq(tick(&rig).buttons, 0);
    push(&rig, SDL_CONTROLLER_AXIS_RIGHTX, 0.6);
    push(&rig, SDL_CONTROLLER_AXIS_RIGHTY, -0.6);
    push(&rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    ck_assert(input_equal(tick(&rig),
                          (Input){.buttons = BUTTON_GRAPPLE | BUTTON_AIM, .aim = AIM_STEPS / 8}));
    push(&rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    ck_assert_int_eq(tick(&rig).buttons, BUTTON_AIM);
    SDL_Quit();
}
END_TEST

START_TEST(a_button_tapped_between_ticks_lasts_one_tick)
{
    Rig rig = {0};
    plug(&rig);
    button(&rig, SDL_CONTROLLER_BUTTON_A, true);
    button(&rig, SDL_CONTROLLER_BUTTON_A, false);
    ck_assert_int_eq(tick(&rig).buttons, BUTTON_JUMP);
    ck_assert_int_eq(tick(&rig).buttons, 0);
    SDL_Quit();
}
END_TEST

START_TEST(back_gives_a_button_its_second_meaning_until_that_is_released)
{
    Rig rig = {0};
    plug(&rig);
    button(&rig, SDL_CONTROLLER_BUTTON_BACK, true);
    button(&rig, SDL_CONTROLLER_BUTTON_B, true);
    button(&rig, SDL_CONTROLLER_BUTTON_BACK, false);
    ck_assert_int_eq(rig.begun, ACTION_RESTART);
    ck_assert_int_eq(tick(&rig).buttons, 0);
    SDL_Quit();
}
END_TEST

START_TEST(unplugging_lets_go_and_the_next_pad_works)
{
    Rig rig = {0};
    for (int round = 0; round < 2; round++) {
        plug(&rig);
        push(&rig, SDL_CONTROLLER_AXIS_LEFTX, 1);
        push(&rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
        ck_assert(input_equal(tick(&rig), (Input){.move = AXIS_MAX, .buttons = BUTTON_GRAPPLE}));
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
        pump(&rig);
        ck_assert(input_equal(tick(&rig), (Input){0}));
    }
    SDL_Quit();
}
END_TEST

START_TEST(an_idle_pads_drift_does_not_disturb_the_one_in_use)
{
    Rig rig = {0};
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTX, 1);
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTX, -0.1);
    ck_assert_int_eq(tick(&rig).move, AXIS_MAX);
    push(&rig, SDL_CONTROLLER_AXIS_LEFTX, -1);
    ck_assert_int_eq(tick(&rig).move, -AXIS_MAX);
    SDL_Quit();
}
END_TEST

START_TEST(every_action_has_a_button_of_its_own_in_every_style)
{
    for (GamepadStyle style = PAD_XBOX; style <= PAD_NINTENDO; style++)
        for (Action action = ACTION_LEFT; action < ACTION_COUNT; action++)
            for (Action other = ACTION_LEFT; other < action; other++)
                ck_assert(strcmp(gamepad_label(&keymap_default.buttons, style, action).text,
                                 gamepad_label(&keymap_default.buttons, style, other).text) != 0);
    ck_assert_int_eq(
        strcmp(gamepad_label(&keymap_default.buttons, PAD_PLAYSTATION, ACTION_RESTART).text,
               "Share+○"),
        0);
}
END_TEST

START_TEST(joy_cons_bear_nintendos_names)
{
    enum { NINTENDO = 0x057e, LEFT_JOY_CON = 0x2006, JOY_CON_PAIR = 0x2008 };
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int product = LEFT_JOY_CON; product <= JOY_CON_PAIR; product++) {
        const int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
            SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER,
            SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, .vendor_id = NINTENDO,
            .product_id = (Uint16)product});
        ck_assert_ptr_nonnull(SDL_GameControllerOpen(index));
        const SDL_Event press = {
            .cbutton = {SDL_CONTROLLERBUTTONDOWN, .which = SDL_JoystickGetDeviceInstanceID(index)}};
        const Label label =
            gamepad_label(&keymap_default.buttons, gamepad_touched(&press), ACTION_HOOK);
        ck_assert_str_eq(label.text, "ZR");
    }
    SDL_Quit();
}
END_TEST

static bool load_line(Keymap *keymap, const char *action, const char *buttons, Error *error)
{
    static UserSettings settings;
    ck_assert(user_settings_put(&settings, SETTINGS_PAD, action, buttons));
    const bool sound = pad_settings_load(&keymap->buttons, &settings, error);
    if (!sound)
        user_settings_put(&settings, SETTINGS_PAD, action, NULL);
    return sound;
}

START_TEST(the_settings_rebind_buttons_and_name_what_is_wrong)
{
    Keymap keymap = keymap_default;
    Error error;
    ck_assert(load_line(&keymap, "hook", "a , back + R1", &error));
    ck_assert(load_line(&keymap, "left", "Left", &error));
    static const char *const wrong[][2] = {{"A", "A is already the button of hook"},
                                           {"Start", "Start cannot be given another meaning"},
                                           {"Z", "no button is called \"Z\""},
                                           {"", "name a button"}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        ck_assert(!load_line(&keymap, "tie", wrong[i][0], &error));
        ck_assert_msg(strstr(error.text, wrong[i][1]), "%s", error.text);
    }
    ck_assert_int_eq(
        strcmp(gamepad_label(&keymap.buttons, PAD_XBOX, ACTION_JUMP).text, "no button"), 0);
    ck_assert_int_eq(
        gamepad_action(&keymap.buttons, (PadButton){SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true}),
        ACTION_HOOK);

    Rig rig = {.controls.keymap = &keymap};
    plug(&rig);
    push(&rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    ck_assert_int_eq(tick(&rig).buttons & BUTTON_GRAPPLE, 0);
    button(&rig, SDL_CONTROLLER_BUTTON_A, true);
    button(&rig, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    const Input input = tick(&rig);
    ck_assert_int_eq(input.buttons & (BUTTON_GRAPPLE | BUTTON_JUMP), BUTTON_GRAPPLE);
    ck_assert_int_eq(input.move, -AXIS_MAX);
    SDL_Quit();
}
END_TEST

RUN_TESTS("pad", the_settings_rebind_buttons_and_name_what_is_wrong, joy_cons_bear_nintendos_names,
          the_left_stick_rises_smoothly_from_its_dead_zone_to_full,
          a_diagonal_on_a_round_gate_works_both_drives_in_full,
          the_right_stick_aims_and_a_trigger_hooks, a_button_tapped_between_ticks_lasts_one_tick,
          back_gives_a_button_its_second_meaning_until_that_is_released,
          unplugging_lets_go_and_the_next_pad_works,
          an_idle_pads_drift_does_not_disturb_the_one_in_use,
          every_action_has_a_button_of_its_own_in_every_style)
