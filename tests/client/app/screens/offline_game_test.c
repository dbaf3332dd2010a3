#include "client/app/screens/offline_game.h"
#include "tests/support/suite.h"
#include "tests/window/desktop.h"
#include "tests/window/headless.h"

static Profile profile;
static App *app;
static const RunState *run;
static double now;

static void open_course(const char *name)
{
    profile_load(&profile);
    app = headless_app_create(&profile);
    Course *course = catalogue_builtin(name);
    const Seating pair = {2, {SEAT_KEYBOARD, SEAT_BOT}};
    Screen *screen = level_seats(&course->level) > 1
                         ? offline_game_team_screen(app, course, &pair)
                         : offline_game_solo_screen(app, catalogue_find(course));
    course_release(course);
    run = offline_game_run(screen);
    app_start(app, screen);
    now = 1;
    ck_assert(app_frame(app, now, false));
}

static void close_app(void)
{
    app_stop(app);
    app_destroy(app);
}

/* Returns the run's ticks after so many quarters of a second. */
static uint32_t pass(int quarters)
{
    for (int i = 0; i < quarters; i++) {
        now += 0.25;
        ck_assert(app_frame(app, now, false));
    }
    return run->progress.ticks;
}

static void send_event(SDL_Event event)
{
    SDL_PushEvent(&event);
    ck_assert(app_frame(app, now, false));
}

static void set_key(SDL_Scancode key, bool down)
{
    send_event((SDL_Event){
        .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {key, SDL_GetKeyFromScancode(key)}}});
}

static void press(SDL_Scancode key)
{
    set_key(key, true);
    set_key(key, false);
}

/* Holds right, and hooks and lets go by turns. A fall only costs a respawn. */
static void swing_to_the_finish(void)
{
    const Grappler *body = &run->race.racers[0].body;
    double hook_at = 0;
    set_key(SDL_SCANCODE_D, true);
    for (int tick = 0; tick < 100 * TICK_HZ && !run->progress.finished; tick++) {
        if (body->attached && body->pos.x - body->anchor.x > body->rope_length * 0.65)
            hook_at = now + 0.35;
        now += TICK_SECONDS;
        set_key(SDL_SCANCODE_J, now > hook_at);
    }
    ck_assert(run->progress.finished);
}

START_TEST(a_time_trial_counts_down_for_three_seconds_and_a_restart_for_under_one)
{
    open_course("girders");
    ck_assert_uint_eq(pass(11), 0);
    ck_assert_double_eq_tol(pass(5), TICK_HZ, 2);
    press(SDL_SCANCODE_BACKSPACE);
    ck_assert_uint_eq(pass(2), 0);
    ck_assert_uint_gt(pass(2), 0);
    close_app();
}
END_TEST

START_TEST(a_workshop_starts_at_once_and_the_menu_or_a_loss_of_focus_pauses_it)
{
    open_course("workshop-swing");
    const uint32_t before = pass(1);
    ck_assert_uint_gt(before, 0);
    press(SDL_SCANCODE_ESCAPE);
    ck_assert_uint_eq(pass(20), before);
    press(SDL_SCANCODE_ESCAPE);
    const uint32_t after = pass(4);
    ck_assert_double_eq_tol(after - before, TICK_HZ, 2);
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    ck_assert_uint_eq(pass(20), after);
    close_app();
}
END_TEST

START_TEST(a_finish_is_kept_as_the_best_and_its_menu_offers_another_go)
{
    open_course("girders");
    swing_to_the_finish();
    pass(6);
    ck_assert_uint_eq(await_best().time_ms, run->progress.time_ms);
    press(SDL_SCANCODE_RETURN);
    ck_assert(!run->progress.finished);
    close_app();
}
END_TEST

START_TEST(a_loss_of_focus_pauses_a_team)
{
    open_course("workshop-team");
    const uint32_t before = pass(1);
    ck_assert_uint_gt(before, 0);
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    ck_assert_uint_eq(pass(4), before);
    press(SDL_SCANCODE_ESCAPE);
    ck_assert_uint_gt(pass(1), before);
    close_app();
}
END_TEST

RUN_TESTS("offline game", a_loss_of_focus_pauses_a_team,
          a_finish_is_kept_as_the_best_and_its_menu_offers_another_go,
          a_time_trial_counts_down_for_three_seconds_and_a_restart_for_under_one,
          a_workshop_starts_at_once_and_the_menu_or_a_loss_of_focus_pauses_it)
