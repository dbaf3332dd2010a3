#include "client/app/input/controls.h"
#include "tests/support/suite.h"

static Action key(Controls *controls, Uint32 type, SDL_Scancode scancode)
{
    return controls_event(controls, &(SDL_Event){.key = {type, .keysym.scancode = scancode}});
}

static void tap(Controls *controls, SDL_Scancode scancode)
{
    key(controls, SDL_KEYDOWN, scancode);
    key(controls, SDL_KEYUP, scancode);
}

static void left_button(Controls *controls, Uint32 type)
{
    controls_event(controls, &(SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT}});
}

static Input tick(Controls *controls)
{
    return controls_take(controls, (Vec2){0, 5});
}

START_TEST(a_tap_between_ticks_lasts_one_tick)
{
    Controls controls = {0};
    tap(&controls, SDL_SCANCODE_SPACE);
    ck_assert_int_eq(tick(&controls).buttons, BUTTON_JUMP);
    ck_assert(input_is_neutral(tick(&controls)));
}
END_TEST

START_TEST(letting_go_and_hooking_again_between_ticks_shows_both)
{
    Controls controls = {0};
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_J);
    ck_assert_int_eq(tick(&controls).buttons, BUTTON_GRAPPLE);
    key(&controls, SDL_KEYUP, SDL_SCANCODE_J);
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_J);
    ck_assert_int_eq(tick(&controls).buttons, 0);
    ck_assert_int_eq(tick(&controls).buttons, BUTTON_GRAPPLE);
    ck_assert_int_eq(tick(&controls).buttons, BUTTON_GRAPPLE);
}
END_TEST

START_TEST(an_action_lasts_until_its_last_key_is_up)
{
    Controls controls = {0};
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_D);
    tick(&controls);
    tap(&controls, SDL_SCANCODE_RIGHT);
    ck_assert_int_eq(tick(&controls).move, AXIS_MAX);
    key(&controls, SDL_KEYUP, SDL_SCANCODE_D);
    ck_assert_int_eq(tick(&controls).move, 0);
}
END_TEST

START_TEST(w_reels_in_and_opposite_keys_cancel)
{
    Controls controls = {0};
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_W);
    ck_assert_int_eq(tick(&controls).reel, -AXIS_MAX);
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_S);
    ck_assert_int_eq(tick(&controls).reel, 0);
}
END_TEST

START_TEST(even_the_shortest_click_is_aimed_and_nothing_after_it)
{
    Controls controls = {0};
    left_button(&controls, SDL_MOUSEBUTTONDOWN);
    left_button(&controls, SDL_MOUSEBUTTONUP);
    const Input click = tick(&controls);
    ck_assert_int_eq(click.buttons, BUTTON_GRAPPLE | BUTTON_AIM);
    ck_assert_int_eq(click.aim, AIM_STEPS / 4);
    ck_assert(input_equal(tick(&controls), (Input){0}));
}
END_TEST

START_TEST(losing_focus_lets_go_of_the_mouse)
{
    Controls controls = {0};
    left_button(&controls, SDL_MOUSEBUTTONDOWN);
    tick(&controls);
    controls_event(&controls,
                   &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    ck_assert(input_equal(tick(&controls), (Input){0}));
}
END_TEST

START_TEST(a_tap_just_before_a_menu_opens_still_counts)
{
    Controls controls = {0};
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    controls_release(&controls);
    ck_assert_int_eq(tick(&controls).buttons, BUTTON_JUMP);
    ck_assert(input_is_neutral(tick(&controls)));
}
END_TEST

START_TEST(steering_and_hooking_keys_that_are_down_count_when_a_menu_closes)
{
    Controls controls = {0};
    const uint8_t keyboard[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_D] = 1, [SDL_SCANCODE_J] = 1, [SDL_SCANCODE_SPACE] = 1, [SDL_SCANCODE_R] = 1};
    controls_resume(&controls, keyboard);
    ck_assert(input_equal(tick(&controls), (Input){.move = AXIS_MAX, .buttons = BUTTON_GRAPPLE}));
    key(&controls, SDL_KEYUP, SDL_SCANCODE_D);
    key(&controls, SDL_KEYUP, SDL_SCANCODE_J);
    ck_assert(input_is_neutral(tick(&controls)));
}
END_TEST

START_TEST(forgetting_taps_keeps_what_is_held)
{
    Controls controls = {0};
    tap(&controls, SDL_SCANCODE_R);
    key(&controls, SDL_KEYDOWN, SDL_SCANCODE_A);
    controls_forget_taps(&controls);
    ck_assert(input_equal(tick(&controls), (Input){.move = -AXIS_MAX}));
}
END_TEST

START_TEST(a_command_begins_once_however_its_key_repeats)
{
    Controls controls = {0};
    const SDL_Event repeat = {
        .key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_BACKSPACE}};
    ck_assert_int_eq(key(&controls, SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE), ACTION_RESTART);
    ck_assert_int_eq(controls_event(&controls, &repeat), ACTION_NONE);
    ck_assert_int_eq(key(&controls, SDL_KEYUP, SDL_SCANCODE_BACKSPACE), ACTION_NONE);
}
END_TEST

START_TEST(the_aim_is_previewed_only_while_the_mouse_is_in_use)
{
    Controls controls = {0};
    Input input = {0};
    controls_event(&controls, &(SDL_Event){.type = SDL_MOUSEMOTION});
    controls_preview_aim(&controls, (Vec2){0, 1}, &input);
    ck_assert_uint_eq(input.aim, AIM_STEPS / 4);
    ck_assert(input_is_neutral(controls_take(&controls, (Vec2){0, 1})));

    input = (Input){0};
    controls_event(&controls,
                   &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_J}});
    controls_preview_aim(&controls, (Vec2){0, 1}, &input);
    ck_assert(input_is_neutral(input));
}
END_TEST

RUN_TESTS("controls", a_tap_between_ticks_lasts_one_tick,
          letting_go_and_hooking_again_between_ticks_shows_both,
          an_action_lasts_until_its_last_key_is_up, w_reels_in_and_opposite_keys_cancel,
          even_the_shortest_click_is_aimed_and_nothing_after_it, losing_focus_lets_go_of_the_mouse,
          a_tap_just_before_a_menu_opens_still_counts,
          steering_and_hooking_keys_that_are_down_count_when_a_menu_closes,
          forgetting_taps_keeps_what_is_held, a_command_begins_once_however_its_key_repeats,
          the_aim_is_previewed_only_while_the_mouse_is_in_use)
