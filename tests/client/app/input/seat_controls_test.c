#include "client/app/input/seat_controls.h"
#include "tests/support/suite.h"

#include <SDL.h>
#include <string.h>

static SeatControls controls;
static UserSettings settings;
static Error error;

static bool seat(Seating seating)
{
    return seat_controls_init(&controls, &seating, &keymap_default, &settings, &error);
}

static Action press(SDL_Scancode key)
{
    const SDL_Event event = {.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}};
    return seat_controls_event(&controls, &event);
}

static Input take(int index)
{
    return controls_take(&controls.seats[index], (Vec2){0, 0});
}

static void pump(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        gamepad_plug(&event);
        seat_controls_event(&controls, &event);
    }
}

static SDL_Joystick *plug(void)
{
    SDL_Joystick *stick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ck_assert_ptr_nonnull(stick);
    pump();
    return stick;
}

START_TEST(two_at_the_keyboard_have_a_half_each_and_one_has_it_all)
{
    ck_assert(seat((Seating){3, {SEAT_KEYBOARD, SEAT_BOT, SEAT_KEYBOARD}}));
    press(SDL_SCANCODE_A);
    press(SDL_SCANCODE_RIGHT);
    press(SDL_SCANCODE_J);
    ck_assert(input_equal(take(0), (Input){.move = -AXIS_MAX}));
    ck_assert(input_equal(take(2), (Input){.move = AXIS_MAX, .buttons = BUTTON_CLIMB}));
    ck_assert_int_eq(press(SDL_SCANCODE_ESCAPE), ACTION_LEAVE);

    ck_assert(seat((Seating){2, {SEAT_BOT, SEAT_KEYBOARD}}));
    press(SDL_SCANCODE_LEFT);
    press(SDL_SCANCODE_J);
    ck_assert(input_equal(take(1), (Input){.move = -AXIS_MAX, .buttons = BUTTON_GRAPPLE}));
}
END_TEST

START_TEST(the_settings_rebind_a_half_but_not_to_the_others_key)
{
    const Seating pair = {2, {SEAT_KEYBOARD, SEAT_KEYBOARD}};
    user_settings_put(&settings, SETTINGS_RIGHT_KEYS, "jump", "Backspace");
    ck_assert(seat(pair));
    ck_assert_int_eq(press(SDL_SCANCODE_BACKSPACE), ACTION_NONE);
    ck_assert_uint_eq(take(1).buttons, BUTTON_JUMP);

    user_settings_put(&settings, SETTINGS_RIGHT_KEYS, "jump", "Space");
    ck_assert(!seat(pair));
    ck_assert_ptr_nonnull(strstr(error.text, "both players have the key Space"));
}
END_TEST

START_TEST(each_pad_plays_its_own_seat_and_is_missed_when_it_goes)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    SDL_Joystick *first = plug(), *second = plug();
    ck_assert(seat(seating_default(4)));
    ck_assert_int_eq(controls.seating.players[3], SEAT_BOT);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
    pump();
    ck_assert(input_is_neutral(take(0)));
    ck_assert(input_equal(take(1), (Input){.move = AXIS_MAX}));
    ck_assert(input_equal(take(2), (Input){.buttons = BUTTON_JUMP}));

    SDL_JoystickDetachVirtual(0);
    pump();
    ck_assert(!seating_check(&controls.seating, &error));
    ck_assert_str_eq(error.text, "Pad 1 is not plugged in.");
    plug();
    ck_assert(seating_check(&controls.seating, &error));
    SDL_Quit();
}
END_TEST

START_TEST(a_team_needs_a_person_and_the_keyboard_holds_only_two)
{
    ck_assert(!seating_check(&(Seating){2, {SEAT_BOT, SEAT_BOT}}, &error));
    ck_assert(!seating_check(&(Seating){3, {SEAT_KEYBOARD, SEAT_KEYBOARD, SEAT_KEYBOARD}}, &error));
    ck_assert(seating_check(&(Seating){3, {SEAT_KEYBOARD, SEAT_KEYBOARD, SEAT_BOT}}, &error));
}
END_TEST

RUN_TESTS("seat controls", two_at_the_keyboard_have_a_half_each_and_one_has_it_all,
          the_settings_rebind_a_half_but_not_to_the_others_key,
          each_pad_plays_its_own_seat_and_is_missed_when_it_goes,
          a_team_needs_a_person_and_the_keyboard_holds_only_two)
