/* The real window on a virtual X server, driven by real key events. */
#include "client/net/session_requests.h"
#include "shared/platform/clock.h"
#include "tests/support/heavy_map.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/window/desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static void await_course(void)
{
    desktop_await(palette.steel, 2000, "a girder");
    desktop_await(palette.accent, 100, "the player");
    desktop_focus();
}

typedef bool Condition(const Race *race);

static void await_player(Session *spectator, Condition *condition, const char *what)
{
    const double deadline = clock_seconds() + PATIENCE;
    for (Scene scene; clock_seconds() < deadline; uv_sleep(5)) {
        session_update(spectator, clock_seconds());
        session_scene(spectator, &scene);
        if (scene.has_focus && strcmp(scene.focus_who.name, "Ada") == 0 &&
            condition(&scene.focus.race))
            return;
    }
    ck_abort_msg("the spectator never saw the player %s", what);
}

static bool is_standing(const Race *race)
{
    return racer_is_grounded(&race->racers[0]);
}

static bool is_swinging(const Race *race)
{
    return race->racers[0].body.attached && race->racers[0].swept > 20 * DEGREE &&
           vec_length(race->racers[0].body.vel) > 5;
}

static bool has_let_go(const Race *race)
{
    return !race->racers[0].body.attached;
}

START_TEST(keys_swing_the_player_where_a_spectator_sees_it)
{
    Process *xvfb = desktop_start();
    Process *server = process_start(
        ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0", "--course", "girders"));
    char address[64];
    ck_assert_int_eq(sscanf(process_read_line(server, PATIENCE), "listening on %63s", address), 1);
    Process *window =
        process_start(ARGV("hawser", "join", address, "--room", "practice", "--name", "Ada"));
    await_course();

    Error error;
    const SessionConfig config = {address, "practice", "watcher", .spectator = true};
    Session *spectator = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(spectator, "%s", error.text);
    session_follow(spectator, "Ada");
    await_player(spectator, is_standing, "stand");
    XDOTOOL("keydown", "d", "keydown", "j");
    await_player(spectator, is_swinging, "swing");
    XDOTOOL("keyup", "j", "keyup", "d");
    await_player(spectator, has_let_go, "let go");

    XDOTOOL("key", "Escape", "Down", "Down", "Return");
    assert_exits(window, 0);
    session_destroy(spectator);
    assert_stops(server, 0);
    assert_stops(xvfb, 0);
}
END_TEST

START_TEST(play_shows_a_course_on_a_server_of_its_own)
{
    Process *xvfb = desktop_start();
    Process *window = process_start(ARGV("hawser", "play", "girders"));
    await_course();
    assert_stops(window, 0);
    assert_stops(xvfb, 0);
}
END_TEST

#define PIER(floor) \
    MAP_WITH("", MAP_LAYER("{'type':'" floor "','x':-200,'y':-80,'width':1200,'height':40}"))

START_TEST(play_follows_saves_and_outlasts_a_broken_one)
{
    Process *xvfb = desktop_start();
    Process *window = process_start(ARGV("hawser", "play", map_file("pier.tmj", PIER("solid"))));
    desktop_await(palette.concrete, 20000, "the pier");
    ck_assert_int_lt(desktop_patch(palette.ice).count, 500);

    map_file("pier.tmj", MAP_OF("", MAP_LAYER(MAP_START)));
    process_await_log(window, "pier.tmj: no finish", PATIENCE);
    desktop_await(palette.danger, 200, "the error");
    desktop_await(palette.concrete, 20000, "the pier");

    ck_assert_int_eq(rename(map_file("draft", PIER("slick")), "pier.tmj"), 0);
    desktop_await(palette.ice, 500, "the new course");
    assert_stops(window, 0);
    assert_stops(xvfb, 0);
}
END_TEST

/* The ice is out of sight of the start. */
#define FAR_ICE                                                                          \
    MAP_WITH("", MAP_LAYER("{'type':'solid','x':-200,'y':-80,'width':1200,'height':40}," \
                           "{'type':'slick','x':400,'y':-180,'width':500,'height':30}"))
#define FAR_HAZARD                                                                       \
    MAP_WITH("", MAP_LAYER("{'type':'solid','x':-200,'y':-80,'width':1200,'height':40}," \
                           "{'type':'hazard','x':400,'y':-180,'width':500,'height':30}"))

/* Returns where the finish is on the map, which is at the top right. Until that shows, the word GO
 * has the finish's colour. The course is drawn before the player's run has begun, and until then a
 * click does nothing. */
static Vec2 click_until_the_map_shows(void)
{
    for (const double since = clock_seconds();; keep_awaiting(since, "the finish on the map")) {
        XDOTOOL("mousemove", "500", "300", "click", "2");
        const Patch patch = desktop_patch(palette.good);
        if (patch.count >= 20 && patch.centre.x > 900 && patch.centre.y < 200)
            return patch.centre;
    }
}

START_TEST(a_click_on_the_map_tests_from_there_and_a_save_keeps_the_place)
{
    Process *xvfb = desktop_start();
    Process *window = process_start(ARGV("hawser", "play", map_file("pier.tmj", FAR_HAZARD)));
    desktop_await(palette.concrete, 20000, "the pier");
    desktop_focus();
    const Vec2 finish = click_until_the_map_shows();
    char x[16], y[16];
    text_format(x, sizeof x, "%.0f", finish.x - 100);
    text_format(y, sizeof y, "%.0f", finish.y + 20);
    XDOTOOL("mousemove", x, y, "click", "1");

    ck_assert_int_eq(rename(map_file("draft", FAR_ICE), "pier.tmj"), 0);
    desktop_await(palette.ice, 500, "the new course, far from its start");
    XDOTOOL("key", "BackSpace");
    desktop_await_gone(palette.ice, 100, "the ice");
    desktop_await(palette.concrete, 20000, "the start");
    assert_stops(window, 0);
    assert_stops(xvfb, 0);
}
END_TEST

START_TEST(play_follows_a_save_to_a_heavy_course_that_the_flag_allows)
{
    Process *xvfb = desktop_start();
    Process *window = process_start(
        ARGV("hawser", "play", map_file("pier.tmj", PIER("slick")), "--allow-heavy-courses"));
    desktop_await(palette.ice, 500, "the first course");
    ck_assert_int_lt(desktop_patch(palette.steel).count, 2000);
    ck_assert_int_eq(rename(heavy_map_of_anchors("draft", 1000), "pier.tmj"), 0);
    desktop_await(palette.steel, 2000, "the heavy course's girders");
    assert_stops(window, 0);
    assert_stops(xvfb, 0);
}
END_TEST

#define SPRINT                                                                       \
    MAP_OF("", MAP_LAYER(MAP_START ",{'type':'solid','x':-200,'y':-80,'width':600,"  \
                                   "'height':40},{'class':'finish','x':60,'y':-200," \
                                   "'width':10,'height':200}"))

START_TEST(a_finish_is_saved_with_the_servers_time_and_can_be_watched)
{
    Process *xvfb = desktop_start();
    Process *server = process_start(ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0",
                                         "--course", map_file("sprint.tmj", SPRINT)));
    char address[64];
    ck_assert_int_eq(sscanf(process_read_line(server, PATIENCE), "listening on %63s", address), 1);
    Process *window = process_start(ARGV("hawser", "join", address, "--room", "practice"));
    desktop_await(palette.concrete, 20000, "the pier");
    desktop_focus();
    XDOTOOL("keydown", "d");
    const BestEntry best = await_best();
    XDOTOOL("keyup", "d");
    char logged[32];
    text_format(logged, sizeof logged, "time_ms=%u ", best.time_ms);
    process_await_log(server, logged, PATIENCE);
    assert_stops(window, 0);
    assert_stops(server, 0);
    assert_stops(xvfb, 0);

    xvfb = desktop_start();
    window = process_start(ARGV("hawser", "replay", best.path));
    desktop_await(palette.concrete, 20000, "the replay's pier");
    assert_stops(window, 0);
    assert_stops(xvfb, 0);
}
END_TEST

START_TEST(a_file_that_is_no_replay_gets_the_reason)
{
    Process *window = process_start(ARGV("hawser", "replay", map_file("pier.tmj", SPRINT)));
    process_await_log(window, "pier.tmj: it is not a Hawser replay", PATIENCE);
    assert_exits(window, 1);
}
END_TEST

START_TEST(play_passes_on_why_its_server_failed)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    Process *window = process_start(ARGV("hawser", "play", "missing.tmj"));
    process_await_log(window, "missing.tmj", PATIENCE);
    assert_stops(window, 1);
}
END_TEST

START_TEST(having_no_display_is_an_error_that_says_so)
{
    unsetenv("DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("WAYLAND_DISPLAY", "none", 1);
    Process *window = process_start(ARGV("hawser", "play"));
    process_await_log(window, "no display", PATIENCE);
    assert_exits(window, 1);
}
END_TEST

RUN_TESTS("window", keys_swing_the_player_where_a_spectator_sees_it,
          play_shows_a_course_on_a_server_of_its_own, play_follows_saves_and_outlasts_a_broken_one,
          a_click_on_the_map_tests_from_there_and_a_save_keeps_the_place,
          play_follows_a_save_to_a_heavy_course_that_the_flag_allows,
          a_finish_is_saved_with_the_servers_time_and_can_be_watched,
          a_file_that_is_no_replay_gets_the_reason, play_passes_on_why_its_server_failed,
          having_no_display_is_an_error_that_says_so)
