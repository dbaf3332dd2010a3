/* Fingers on the controls as they are really drawn, on a phone held either way. */
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/hud/thumb_controls.h"
#include "client/app/ui/menu.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static const Vec2 upright = {360, 640}, sideways = {844, 390};

static Canvas canvas;
static Frame frame;
static Touch touch;
static Controls controls;
static uint32_t now_ms;

static void begin_frame(Vec2 points)
{
    canvas.density = 3;
    canvas_begin(&canvas, vec_scale(points, canvas.density));
    Error error;
    frame = (Frame){&canvas, frame.glyphs ? frame.glyphs : glyph_atlas_create(&error),
                    canvas_use_layout(&canvas), .touch = &touch};
    touch_clear_targets(&touch);
}

static void show_controls(Vec2 points, const char *name)
{
    begin_frame(points);
    Course *course = catalogue_builtin(name);
    thumb_controls_draw(&frame, course, 0);
    course_release(course);
}

static SDL_Event finger_event(uint32_t type, int id, Vec2 at)
{
    SDL_Event event = {.tfinger = {type, now_ms, 1, id, (float)at.x, (float)at.y}};
    touch_translate(&touch, &event);
    return event;
}

static Action finger(uint32_t type, int id, Vec2 at)
{
    const SDL_Event event = finger_event(type, id, at);
    return controls_event(&controls, &event);
}

static Input tick(void)
{
    return controls_take(&controls, (Vec2){0, 0});
}

/* Its x is negative if there is no such button. */
static Vec2 button(Action action)
{
    for (int i = 0; i < touch.target_count; i++)
        if (touch.targets[i].action == action)
            return bounds_centre(touch.targets[i].area);
    return (Vec2){-1, -1};
}

static Vec2 left_thumb(double right, double up)
{
    return (Vec2){100 + right, frame.size.y - 150 - up};
}

static Vec2 right_thumb(double right, double up)
{
    return (Vec2){frame.size.x - 70 + right, frame.size.y - 90 - up};
}

START_TEST(text_stays_readable_on_a_phone_and_the_desktop_keeps_its_layout)
{
    const Vec2 phones[] = {upright, sideways, {640, 360}};
    for (size_t i = 0; i < COUNT_OF(phones); i++) {
        begin_frame(phones[i]);
        ck_assert_double_ge(14 * canvas_layout_scale(&canvas) / canvas.density, 11);
        ck_assert_double_ge(frame.size.x, MIDDLE_WIDTH);
    }
    const Vec2 desktops[] = {{800, 600}, {1280, 720}, {3840, 2160}};
    for (size_t i = 0; i < COUNT_OF(desktops); i++) {
        begin_frame(desktops[i]);
        frame.touch = NULL;
        ck_assert_double_eq_tol(frame.size.y, 720, 1e-9);
        ck_assert(!layout_is_compact(&frame));
    }
}
END_TEST

START_TEST(the_stick_steers_without_reeling_and_turns_back_at_once)
{
    show_controls(sideways, "girders");
    finger(SDL_FINGERDOWN, 1, left_thumb(0, 0));
    finger(SDL_FINGERMOTION, 1, left_thumb(4, 4));
    ck_assert(input_is_neutral(tick()));
    finger(SDL_FINGERMOTION, 1, left_thumb(20, 0));
    const Input gentle = tick();
    ck_assert(gentle.move > 0 && gentle.move < AXIS_MAX);
    finger(SDL_FINGERMOTION, 1, left_thumb(200, -70));
    ck_assert(input_equal(tick(), (Input){.move = AXIS_MAX}));
    finger(SDL_FINGERMOTION, 1, left_thumb(200 - 2 * STICK_TRAVEL, -50));
    ck_assert(input_equal(tick(), (Input){.move = -AXIS_MAX}));
    finger(SDL_FINGERUP, 1, left_thumb(0, 0));
    ck_assert(input_is_neutral(tick()));

    finger(SDL_FINGERDOWN, 1, left_thumb(0, 0));
    finger(SDL_FINGERMOTION, 1, left_thumb(60, 60));
    ck_assert(input_equal(tick(), (Input){.move = AXIS_MAX, .reel = -AXIS_MAX}));
}
END_TEST

START_TEST(a_thumb_rolls_from_jump_to_hook_and_shoots_from_the_rope)
{
    const Vec2 phones[] = {upright, sideways};
    for (size_t i = 0; i < COUNT_OF(phones); i++) {
        show_controls(phones[i], "bridge");
        finger(SDL_FINGERDOWN, 2, button(ACTION_JUMP));
        ck_assert_int_eq(tick().buttons, BUTTON_JUMP);
        for (int step = 0; step <= 20; step++)
            finger(SDL_FINGERMOTION, 2,
                   vec_lerp(button(ACTION_JUMP), button(ACTION_SHOOT), step / 20.0));
        ck_assert_int_eq(tick().buttons, BUTTON_SHOOT);
        finger(SDL_FINGERMOTION, 2, right_thumb(0, 0));
        ck_assert_int_eq(tick().buttons, BUTTON_GRAPPLE);
        finger(SDL_FINGERMOTION, 2, button(ACTION_SHOOT));
        ck_assert_int_eq(tick().buttons, BUTTON_GRAPPLE | BUTTON_SHOOT);
        finger(SDL_FINGERUP, 2, button(ACTION_SHOOT));
        ck_assert_int_eq(tick().buttons, 0);
    }
}
END_TEST

START_TEST(a_course_has_only_the_buttons_of_its_kit)
{
    show_controls(upright, "girders");
    ck_assert(button(ACTION_JUMP).x > 0);
    ck_assert(button(ACTION_SHOOT).x < 0 && button(ACTION_CLIMB).x < 0 && button(ACTION_TIE).x < 0);
    show_controls(upright, "workshop-classic");
    ck_assert(button(ACTION_TIE).x > 0);
    show_controls(upright, "bridge");
    ck_assert(button(ACTION_SHOOT).x > 0 && button(ACTION_CLIMB).x > 0);
}
END_TEST

START_TEST(a_flick_throws_the_hook_again_but_a_slow_drag_only_aims)
{
    show_controls(sideways, "bridge");
    finger(SDL_FINGERDOWN, 2, right_thumb(0, 0));
    ck_assert_int_eq(tick().buttons, BUTTON_GRAPPLE);
    now_ms += 80;
    finger(SDL_FINGERMOTION, 2, right_thumb(40, 40));
    ck_assert(!(tick().buttons & BUTTON_GRAPPLE));
    const Input thrown = tick();
    ck_assert_int_eq(thrown.buttons, BUTTON_GRAPPLE | BUTTON_AIM);
    ck_assert_double_eq_tol(input_aim_degrees(thrown), 45, 0.5);
    finger(SDL_FINGERUP, 2, right_thumb(40, 40));
    tick();

    finger(SDL_FINGERDOWN, 2, right_thumb(0, 0));
    tick();
    now_ms += 600;
    finger(SDL_FINGERMOTION, 2, right_thumb(0, 50));
    ck_assert_int_eq(tick().buttons, BUTTON_GRAPPLE | BUTTON_AIM);
}
END_TEST

START_TEST(the_classic_hook_is_not_dropped_by_a_flick)
{
    show_controls(sideways, "girders");
    finger(SDL_FINGERDOWN, 2, right_thumb(0, 0));
    tick();
    finger(SDL_FINGERMOTION, 2, right_thumb(40, 40));
    ck_assert_int_eq(tick().buttons, BUTTON_GRAPPLE);
}
END_TEST

START_TEST(each_of_a_cranes_levers_is_proportional_and_moves_one_axis)
{
    show_controls(upright, "quay");
    finger(SDL_FINGERDOWN, 1, left_thumb(0, 0));
    finger(SDL_FINGERDOWN, 2, right_thumb(0, 0));
    finger(SDL_FINGERMOTION, 1, left_thumb(-LEVER_TRAVEL / 2.0, 60));
    const Input half = tick();
    ck_assert_double_eq_tol(axis_value(half.move), -0.5, 0.06);
    ck_assert(half.reel == 0 && half.buttons == 0);
    finger(SDL_FINGERMOTION, 2, right_thumb(-50, -LEVER_TRAVEL));
    ck_assert(input_equal(tick(), (Input){half.move, .reel = AXIS_MAX}));
}
END_TEST

START_TEST(a_lost_focus_or_a_hidden_window_lets_go_for_good)
{
    const uint8_t causes[] = {SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_HIDDEN};
    show_controls(upright, "girders");
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        finger(SDL_FINGERDOWN, 1, left_thumb(0, 0));
        finger(SDL_FINGERMOTION, 1, left_thumb(60, 0));
        finger(SDL_FINGERDOWN, 2, right_thumb(0, 0));
        ck_assert(input_equal(tick(), (Input){AXIS_MAX, .buttons = BUTTON_GRAPPLE}));
        SDL_Event event = {.window = {SDL_WINDOWEVENT, .event = causes[i]}};
        touch_translate(&touch, &event);
        controls_event(&controls, &event);
        ck_assert(input_is_neutral(tick()));
        finger(SDL_FINGERMOTION, 1, left_thumb(70, 0));
        ck_assert(input_is_neutral(tick()));
    }
}
END_TEST

START_TEST(a_button_over_the_controls_acts_on_lifting_unless_the_finger_slid_off)
{
    show_controls(sideways, "girders");
    widget_prompt(&frame, right_thumb(-100, 150), ACTION_RESPAWN, "to go back");
    const Vec2 at = button(ACTION_RESPAWN);
    finger(SDL_FINGERDOWN, 1, at);
    ck_assert_int_eq(finger(SDL_FINGERUP, 1, right_thumb(0, 0)), ACTION_NONE);
    finger(SDL_FINGERDOWN, 1, at);
    ck_assert(input_is_neutral(tick()));
    ck_assert_int_eq(finger(SDL_FINGERUP, 1, at), ACTION_RESPAWN);
    ck_assert_int_eq(tick().buttons, BUTTON_RESPAWN);
    ck_assert(input_is_neutral(tick()));
}
END_TEST

START_TEST(two_fingers_pinch_and_neither_taps)
{
    finger_event(SDL_FINGERDOWN, 1, (Vec2){100, 100});
    finger_event(SDL_FINGERDOWN, 2, (Vec2){200, 100});
    SDL_Event event = finger_event(SDL_FINGERMOTION, 2, (Vec2){300, 100});
    ck_assert_int_eq(touch_gesture_of(&event).kind, GESTURE_PINCH);
    ck_assert_double_eq(touch_gesture_of(&event).zoom, 2);
    finger_event(SDL_FINGERUP, 2, (Vec2){300, 100});
    event = finger_event(SDL_FINGERUP, 1, (Vec2){100, 100});
    ck_assert_int_eq(touch_gesture_of(&event).kind, GESTURE_RELEASE);
}
END_TEST

static Menu menu = {.title = "List"};

static int swipe(Vec2 from, Vec2 by)
{
    SDL_Event event = finger_event(SDL_FINGERDOWN, 1, from);
    ck_assert_int_eq(menu_event(&menu, &event).id, MENU_NOTHING);
    event = finger_event(SDL_FINGERMOTION, 1, vec_add(from, by));
    menu_event(&menu, &event);
    event = finger_event(SDL_FINGERUP, 1, vec_add(from, by));
    return menu_event(&menu, &event).id;
}

static Vec2 row(int index)
{
    return bounds_centre(menu_row_bounds(&menu, index));
}

START_TEST(a_menu_is_tapped_and_dragged_and_types_only_into_a_tapped_field)
{
    TextField field = {.size = 16, .text = "secret", .masked = true};
    double level = 0;
    menu_add(&menu, (Row){100, .field = &field}, "Password");
    menu_add(&menu, (Row){101, .slider = &level}, "Volume");
    for (int i = 2; i < 40; i++)
        menu_add(&menu, (Row){.id = i}, "Row");
    menu_end(&menu);
    begin_frame(upright);
    menu_draw(&menu, &frame);
    ck_assert_double_ge(menu_row_height(&menu) * menu.scale / canvas.density, 44);

    menu_allow_typing(&menu, true);
    ck_assert_ptr_null(text_field_being_edited());
    swipe(row(0), (Vec2){0, 0});
    menu_allow_typing(&menu, true);
    ck_assert_str_eq(text_field_being_edited()->text, "secret");
    ck_assert(text_field_being_edited()->masked);
    ck_assert_int_eq(swipe(row(3), (Vec2){3, 3}), 3);
    menu_allow_typing(&menu, true);
    ck_assert_ptr_null(text_field_being_edited());

    swipe(row(1), (Vec2){0, 60});
    ck_assert_double_eq(level, 0);
    swipe(row(1), (Vec2){200, 10});
    ck_assert_double_eq(level, 1);
    const Vec2 place = row(8);
    ck_assert_int_eq(swipe(place, (Vec2){0, -5 * menu_row_height(&menu)}), MENU_NOTHING);
    ck_assert_int_eq(swipe(place, (Vec2){0, 0}), 13);
    ck_assert_int_eq(swipe(bounds_centre(menu.back), (Vec2){0, 0}), MENU_BACK);
}
END_TEST

RUN_TESTS("touch", text_stays_readable_on_a_phone_and_the_desktop_keeps_its_layout,
          the_stick_steers_without_reeling_and_turns_back_at_once,
          a_thumb_rolls_from_jump_to_hook_and_shoots_from_the_rope,
          a_course_has_only_the_buttons_of_its_kit,
          a_flick_throws_the_hook_again_but_a_slow_drag_only_aims,
          the_classic_hook_is_not_dropped_by_a_flick,
          each_of_a_cranes_levers_is_proportional_and_moves_one_axis,
          a_lost_focus_or_a_hidden_window_lets_go_for_good,
          a_button_over_the_controls_acts_on_lifting_unless_the_finger_slid_off,
          two_fingers_pinch_and_neither_taps,
          a_menu_is_tapped_and_dragged_and_types_only_into_a_tapped_field)
