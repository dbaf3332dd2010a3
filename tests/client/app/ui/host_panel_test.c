#include "client/app/ui/host_panel.h"
#include "client/net/session.h"
#include "shared/platform/clock.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

static LocalServer *server;
static Session *sessions[2];

static void run_frame(void)
{
    Error error;
    ck_assert_msg(local_server_update(server, &error), "%s", error.text);
    if (sessions[0])
        session_update(sessions[0], local_server_time(server));
    if (sessions[1])
        session_update(sessions[1], clock_seconds());
}

#define AWAIT(condition)                                                   \
    for (const double since = clock_seconds(); run_frame(), !(condition);) \
    keep_awaiting(since, #condition)

static Session *join(const char *name, double now)
{
    const SessionConfig config = {local_server_status(server)->address, .name = name,
                                  .spectator = true, .own_server = true};
    Error error;
    Session *session = session_create(&config, now, &error);
    ck_assert_msg(session, "%s", error.text);
    return session;
}

static HostPanel *start(bool is_public)
{
    server = local_server_create(&(LocalServerOptions){.courses = {"girders"}, .course_count = 1});
    AWAIT(local_server_status(server));
    sessions[0] = join("Ada", local_server_time(server));
    AWAIT(local_server_status(server)->client_count == 1);
    return host_panel_create(server, is_public);
}

static void stop(HostPanel *panel)
{
    session_destroy(sessions[0]);
    host_panel_release(panel);
    local_servers_finish();
}

START_TEST(a_visitor_ends_a_pause_for_as_long_as_they_stay)
{
    HostPanel *panel = start(false);
    ck_assert(host_panel_update(panel, true));
    const double paused_at = local_server_time(server);
    sessions[1] = join("Bea", clock_seconds());
    AWAIT(!host_panel_update(panel, true));
    AWAIT(local_server_time(server) > paused_at &&
          session_status(sessions[1])->stats.snapshots > 0);

    session_destroy(sessions[1]);
    sessions[1] = NULL;
    AWAIT(host_panel_update(panel, true));
    stop(panel);
}
END_TEST

START_TEST(a_server_for_others_never_pauses)
{
    HostPanel *panel = start(true);
    ck_assert(!host_panel_update(panel, true));
    stop(panel);
}
END_TEST

RUN_TESTS("host_panel", a_visitor_ends_a_pause_for_as_long_as_they_stay,
          a_server_for_others_never_pauses)
