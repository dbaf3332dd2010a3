/* The real window on a virtual X server, driven by real key events. */
#include "client/net/session.h"
#include "client/view/gfx/palette.h"
#include "client/view/records/bests.h"
#include "shared/base/clock.h"
#include "tests/support/map_file.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const double patience = 60;

static Process *start_display(void)
{
    Process *xvfb = process_start(ARGV("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                       "-screen", "0", "1280x720x24", "-fbdir", "."));
    char display[32];
    text_format(display, sizeof display, ":%s", process_read_line(xvfb, patience));
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    /* No graphics driver is loaded, so every machine draws the same colours. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    /* SDL 2 unloads libdbus without shutting it down, which strands that library's own tables. */
    scratch_write("leaks.txt", "leak:libdbus-1.so\n");
    setenv("LSAN_OPTIONS", "suppressions=leaks.txt", 1);
    return xvfb;
}

static void expect_exit(Process *process, int status)
{
    Outcome outcome = process_wait(process, patience);
    ck_assert_msg(outcome.status == status, "exit %d: %s", outcome.status, outcome.err);
    outcome_destroy(&outcome);
}

static void stop(Process *process, int status)
{
    process_signal(process, SIGTERM);
    expect_exit(process, status);
}

#define XDOTOOL(...) expect_exit(process_start(ARGV("xdotool", __VA_ARGS__)), 0)

/* Xvfb keeps its screen in an XWD file: a big-endian header, a colour map, then BGRX pixels. */
static int count_pixels(Colour colour)
{
    enum { HEADER_SIZE = 0, COLOUR_COUNT = 19, COLOUR_SIZE = 12 };
    FILE *file = fopen("Xvfb_screen0", "rb");
    ck_assert_ptr_nonnull(file);
    uint32_t header[COLOUR_COUNT + 1];
    ck_assert_uint_eq(fread(header, sizeof header, 1, file), 1);
    const long start = ntohl(header[HEADER_SIZE]) + (long)ntohl(header[COLOUR_COUNT]) * COLOUR_SIZE;
    ck_assert_int_eq(fseek(file, start, SEEK_SET), 0);
    int count = 0;
    for (uint8_t pixel[4]; fread(pixel, sizeof pixel, 1, file) == 1;)
        count += pixel[0] == colour.b && pixel[1] == colour.g && pixel[2] == colour.r;
    fclose(file);
    return count;
}

static void await_pixels(Colour colour, int count, const char *what)
{
    const double deadline = clock_seconds() + patience;
    while (count_pixels(colour) < count) {
        ck_assert_msg(clock_seconds() < deadline, "the window never showed %s", what);
        uv_sleep(20);
    }
}

static void await_course(void)
{
    await_pixels(palette.steel, 2000, "a girder");
    await_pixels(palette.accent, 100, "the player");
    XDOTOOL("search", "--name", "^Hawser$", "windowfocus", "--sync");
}

typedef bool Condition(const Racer *racer);

static void await_player(Session *spectator, Condition *condition, const char *what)
{
    const double deadline = clock_seconds() + patience;
    for (Scene scene; clock_seconds() < deadline; uv_sleep(5)) {
        session_update(spectator, clock_seconds());
        session_scene(spectator, &scene);
        if (scene.has_focus && strcmp(scene.focus_who.name, "Ada") == 0 &&
            condition(&scene.focus.racer))
            return;
    }
    ck_abort_msg("the spectator never saw the player %s", what);
}

static bool is_swinging(const Racer *racer)
{
    return racer->body.attached && racer->swept > 20 * DEGREE && vec_length(racer->body.vel) > 5;
}

static bool has_let_go(const Racer *racer)
{
    return !racer->body.attached;
}

START_TEST(keys_swing_the_player_where_a_spectator_sees_it)
{
    Process *xvfb = start_display();
    Process *server = process_start(
        ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0", "--course", "girders"));
    char address[64];
    ck_assert_int_eq(sscanf(process_read_line(server, patience), "listening on %63s", address), 1);
    Process *window =
        process_start(ARGV("hawser", "join", address, "--room", "practice", "--name", "Ada"));
    await_course();

    Error error;
    const SessionConfig config = {address, "practice", "watcher", .spectator = true};
    Session *spectator = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(spectator, "%s", error.text);
    session_follow(spectator, "Ada");
    await_player(spectator, racer_is_grounded, "stand");
    XDOTOOL("keydown", "d", "keydown", "j");
    await_player(spectator, is_swinging, "swing");
    XDOTOOL("keyup", "j", "keyup", "d");
    await_player(spectator, has_let_go, "let go");

    XDOTOOL("key", "Escape", "Down", "Down", "Return");
    expect_exit(window, 0);
    session_destroy(spectator);
    stop(server, 0);
    stop(xvfb, 0);
}
END_TEST

START_TEST(play_shows_a_course_on_a_server_of_its_own)
{
    Process *xvfb = start_display();
    Process *window = process_start(ARGV("hawser", "play", "girders"));
    await_course();
    stop(window, 0);
    stop(xvfb, 0);
}
END_TEST

#define PIER(floor) \
    MAP_WITH("", MAP_LAYER("{'type':'" floor "','x':-200,'y':-80,'width':1200,'height':40}"))

START_TEST(play_follows_saves_and_outlasts_a_broken_one)
{
    Process *xvfb = start_display();
    Process *window = process_start(ARGV("hawser", "play", map_file("pier.tmj", PIER("solid"))));
    await_pixels(palette.concrete, 20000, "the pier");
    ck_assert_int_lt(count_pixels(palette.ice), 500);

    map_file("pier.tmj", MAP_OF("", MAP_LAYER(MAP_START)));
    process_await_log(window, "pier.tmj: no finish", patience);
    await_pixels(palette.danger, 200, "the error");
    await_pixels(palette.concrete, 20000, "the pier");

    ck_assert_int_eq(rename(map_file("draft", PIER("slick")), "pier.tmj"), 0);
    await_pixels(palette.ice, 500, "the new course");
    stop(window, 0);
    stop(xvfb, 0);
}
END_TEST

static BestEntry await_best(void)
{
    const double deadline = clock_seconds() + patience;
    size_t count;
    BestEntry *entries;
    while (!(entries = bests_list(&count))) {
        ck_assert_msg(clock_seconds() < deadline, "no best was saved");
        uv_sleep(20);
    }
    const BestEntry best = entries[0];
    free(entries);
    return best;
}

#define SPRINT                                                                       \
    MAP_OF("", MAP_LAYER(MAP_START ",{'type':'solid','x':-200,'y':-80,'width':600,"  \
                                   "'height':40},{'class':'finish','x':60,'y':-200," \
                                   "'width':10,'height':200}"))

START_TEST(a_finish_is_saved_with_the_servers_time_and_can_be_watched)
{
    Process *xvfb = start_display();
    Process *server = process_start(ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0",
                                         "--course", map_file("sprint.tmj", SPRINT)));
    char address[64];
    ck_assert_int_eq(sscanf(process_read_line(server, patience), "listening on %63s", address), 1);
    Process *window = process_start(ARGV("hawser", "join", address, "--room", "practice"));
    await_pixels(palette.concrete, 20000, "the pier");
    XDOTOOL("search", "--name", "^Hawser$", "windowfocus", "--sync", "keydown", "d");
    const BestEntry best = await_best();
    XDOTOOL("keyup", "d");
    char logged[32];
    text_format(logged, sizeof logged, "time_ms=%u ", best.time_ms);
    process_await_log(server, logged, patience);
    stop(window, 0);
    stop(server, 0);
    stop(xvfb, 0);

    xvfb = start_display();
    window = process_start(ARGV("hawser", "replay", best.path));
    await_pixels(palette.concrete, 20000, "the replay's pier");
    stop(window, 0);
    stop(xvfb, 0);
}
END_TEST

START_TEST(a_file_that_is_no_replay_gets_the_reason)
{
    Process *window = process_start(ARGV("hawser", "replay", map_file("pier.tmj", SPRINT)));
    process_await_log(window, "pier.tmj: it is not a Hawser replay", patience);
    expect_exit(window, 1);
}
END_TEST

START_TEST(play_passes_on_why_its_server_failed)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    Process *window = process_start(ARGV("hawser", "play", "missing.tmj"));
    process_await_log(window, "missing.tmj", patience);
    stop(window, 1);
}
END_TEST

START_TEST(having_no_display_is_an_error_that_says_so)
{
    unsetenv("DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("WAYLAND_DISPLAY", "none", 1);
    Process *window = process_start(ARGV("hawser", "play"));
    process_await_log(window, "no display", patience);
    expect_exit(window, 1);
}
END_TEST

RUN_TESTS("window", keys_swing_the_player_where_a_spectator_sees_it,
          play_shows_a_course_on_a_server_of_its_own, play_follows_saves_and_outlasts_a_broken_one,
          a_finish_is_saved_with_the_servers_time_and_can_be_watched,
          a_file_that_is_no_replay_gets_the_reason, play_passes_on_why_its_server_failed,
          having_no_display_is_an_error_that_says_so)
