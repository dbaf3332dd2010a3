/* Two real windows, each on a display of its own, get together and finish a team course. */
#include "client/net/session.h"
#include "shared/platform/clock.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/window/desktop.h"

#include <stdio.h>
#include <stdlib.h>

/* Both must reach the finish, and the rope is too long for one to drag the other there. */
#define PIER_FOR_TWO                                                              \
    MAP_OF("{'name':'seats','type':'int','value':2},"                             \
           "{'name':'team_rope','type':'float','value':30}",                      \
           MAP_LAYER("{'class':'start','point':true,'x':0,'y':-90},"              \
                     "{'type':'solid','x':-200,'y':-80,'width':700,'height':40}," \
                     "{'type':'solid','x':260,'y':-200,'width':20,'height':120}," \
                     "{'class':'finish','x':180,'y':-200,'width':80,'height':120}"))

enum { ADA, BO };

static char address[64];
static Process *server, *displays[2], *windows[2];
static Session *bystander; /* in the team room, and in no team */

static void start_server(void)
{
    server = process_start(ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0", "--course",
                                map_file("pier.tmj", PIER_FOR_TWO)));
    ck_assert_int_eq(sscanf(process_read_line(server, PATIENCE), "listening on %63s", address), 1);
}

/* Each player has a key of their own. */
static void open_window(int player, const char *const *argv)
{
    desktop_use(player);
    displays[player] = desktop_start();
    windows[player] = process_start(argv);
    desktop_await(palette.ink, 200, "the window");
    desktop_focus();
}

static Input stand(void *context, const RunState *state, const Course *course)
{
    (void)context, (void)state, (void)course;
    return (Input){0};
}

/* Enter opens the team's page, if it is not open yet, and there chooses the first row. */
static const char *wait_for_anybody(void)
{
    Error error;
    bystander = session_create(&(SessionConfig){address, "team", "Cy", .input = stand},
                               clock_seconds(), &error);
    ck_assert_msg(bystander, "%s", error.text);
    const TeamList *list = &session_status(bystander)->teams.list;
    for (const double since = clock_seconds(); list->team_count == 0;
         keep_awaiting(since, "a team that waits")) {
        XDOTOOL("key", "Return");
        session_update(bystander, clock_seconds());
    }
    ck_assert_str_eq(list->teams[0].player, "Ada");
    ck_assert(list->teams[0].open);
    return list->teams[0].name;
}

START_TEST(two_windows_team_up_and_finish_with_one_time)
{
    start_server();
    open_window(ADA, ARGV("hawser", "join", address, "--room", "team", "--name", "Ada"));
    const char *team = wait_for_anybody();
    /* She is ready to run while the team's page is still open. */
    XDOTOOL("keydown", "d");
    open_window(BO, ARGV("hawser", "join", address, "--team", team, "--seat", "1", "--name", "Bo"));
    session_destroy(bystander);
    XDOTOOL("keydown", "d");

    BestEntry bests[2];
    for (int player = ADA; player <= BO; player++) {
        desktop_use(player);
        bests[player] = await_best();
    }
    ck_assert_uint_eq(bests[ADA].time_ms, bests[BO].time_ms);
    char logged[32];
    text_format(logged, sizeof logged, "time_ms=%u ", bests[ADA].time_ms);
    process_await_log(server, logged, PATIENCE);
    Outcome verdict = process_run(ARGV("hawser-cli", "verify", bests[BO].path));
    ck_assert_double_eq(outcome_number(&verdict, "time_ms"), bests[BO].time_ms);
    outcome_destroy(&verdict);

    for (int player = ADA; player <= BO; player++) {
        assert_stops(windows[player], 0);
        assert_stops(displays[player], 0);
    }
    assert_stops(server, 0);
}
END_TEST

RUN_TESTS("team_window", two_windows_team_up_and_finish_with_one_time)
