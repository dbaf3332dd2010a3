/* The server on its thread in this process, with a real session. */
#include "client/host/local_server.h"
#include "client/host/saved_records.h"
#include "client/net/session_requests.h"
#include "server/sharing/qr_code.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/clock.h"
#include "tests/support/map_file.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <string.h>

#define RUNWAY(finish_x)                                                                         \
    MAP_OF("", MAP_LAYER("{'class':'start','point':true,'x':0,'y':-6},"                          \
                         "{'class':'finish','x':" #finish_x ",'y':-200,'width':9,'height':200}," \
                         "{'class':'solid','x':-100,'y':0,'width':2000,'height':10}"))

static const Input run_right = {.move = AXIS_MAX};

static LocalServer *server;
static Session *session; /* NULL until join */
static Scene scene;
static uint32_t finish_ms;
static bool saved;

static void run_frame(void)
{
    Error error;
    ck_assert_msg(local_server_update(server, &error), "%s", error.text);
    if (!session)
        return;
    session_update(session, local_server_time(server));
    ck_assert_msg(session_status(session)->state != SESSION_FAILED, "%s",
                  session_status(session)->failure.text);
    session_scene(session, &scene);
    for (SessionEvent event; session_poll(session, &event);) {
        if (event.kind == EVENT_RESULT)
            finish_ms = event.result.time_ms;
        saved |= event.kind == EVENT_SAVED;
    }
}

#define AWAIT(condition)                                                   \
    for (const double since = clock_seconds(); run_frame(), !(condition);) \
    keep_awaiting(since, #condition)

static const LocalServerStatus *start(const char *course)
{
    server = local_server_create(&(LocalServerOptions){.courses = {course}, .course_count = 1});
    AWAIT(local_server_status(server));
    return local_server_status(server);
}

static void stop(void)
{
    if (session)
        session_destroy(session);
    session = NULL;
    local_server_destroy(server);
    local_servers_finish();
}

static Input hold_right(void *context, const RunState *state, const Course *course)
{
    (void)context, (void)state, (void)course;
    return run_right;
}

static void join(void)
{
    const SessionConfig config = {local_server_status(server)->address, "practice", "Ada",
                                  .own_server = true, .input = hold_right};
    Error error;
    session = session_create(&config, local_server_time(server), &error);
    ck_assert_msg(session, "%s", error.text);
    AWAIT(scene.has_focus);
}

static HostCommand run_command(HostCommand command)
{
    ck_assert(local_server_send(server, command));
    AWAIT(local_server_poll(server, &command));
    return command;
}

static uint32_t run_to_the_finish(void)
{
    AWAIT(saved);
    ck_assert_uint_eq(session_status(session)->stats.corrections, 0);
    saved = false;
    return finish_ms;
}

START_TEST(a_pause_stops_the_run_and_costs_it_nothing)
{
    /* Longer than a running server waits for inputs before it makes them up. */
    static const double pause_seconds = 2.5;
    start(map_file("runway.tmj", RUNWAY(150)));
    join();
    AWAIT(scene.focus.progress.ticks > 5);
    local_server_set_paused(server, true);
    run_frame();
    const RunState paused = scene.focus;
    const double resume_at = clock_seconds() + pause_seconds;
    session_list_rooms(session);
    AWAIT(session_status(session)->lobby.rooms.count > 0 && clock_seconds() > resume_at);
    ck_assert_uint_eq(scene.focus.progress.ticks, paused.progress.ticks);
    local_server_set_paused(server, false);
    const uint32_t with_pause = run_to_the_finish();

    session_restart(session);
    ck_assert_uint_eq(run_to_the_finish(), with_pause);
    stop();

    Job *job = saved_records_load();
    const SavedRecords *records = job_wait(job);
    ck_assert(records->ok && records->count == 1);
    ck_assert_uint_eq(records->items[0].time_ms, with_pause);
    ck_assert(fs_exists(records->items[0].replay_path));
    job_release(&job);
}
END_TEST

START_TEST(commands_work_during_a_pause_and_so_does_the_admin_socket)
{
    const LocalServerStatus *status = start("girders");
    join();
    local_server_set_paused(server, true);
    ck_assert(run_command((HostCommand){HOST_SET_BOTS, "practice", .number = 3}).ok);
    ck_assert_str_eq(status->rooms[1].name, "practice");
    ck_assert_uint_eq(status->rooms[1].bots, 3);
    ck_assert_str_eq(status->clients[0].name, "Ada");

    const HostCommand refused = run_command((HostCommand){HOST_NEXT_COURSE, "race", .course = "x"});
    ck_assert(!refused.ok && strstr(refused.error.text, "has no course \"x\""));

    Outcome players = process_run(ARGV("hawser-cli", "admin", "players"));
    ck_assert_msg(strstr(players.out, "Ada"), "%s", players.err);
    outcome_destroy(&players);
    stop();
}
END_TEST

START_TEST(a_reload_takes_a_saved_course_and_outlasts_a_broken_one)
{
    const LocalCourse *course = start(map_file("runway.tmj", RUNWAY(150)))->rooms[0].rotation;
    const CourseHash first = course->hash;
    map_file("runway.tmj", MAP_OF("", MAP_LAYER(MAP_START)));
    ck_assert(strstr(run_command((HostCommand){.kind = HOST_RELOAD}).error.text, "no finish"));
    ck_assert(course_hash_equal(course->hash, first));

    Course *next = catalogue_open(map_file("runway.tmj", RUNWAY(200)), &(Error){0});
    ck_assert(run_command((HostCommand){.kind = HOST_RELOAD}).ok);
    ck_assert(course_hash_equal(course->hash, next->hash));
    course_release(next);
    stop();
}
END_TEST

START_TEST(a_port_in_use_is_reported_without_naming_a_flag)
{
    LocalServer *second =
        local_server_create(&(LocalServerOptions){.port = start("girders")->port});
    Error error;
    AWAIT(!local_server_update(second, &error));
    ck_assert_msg(strstr(error.text, "already in use") && !strstr(error.text, "--"), "%s",
                  error.text);
    local_server_destroy(second);
    stop();
}
END_TEST

START_TEST(servers_that_are_dropped_as_they_start_all_end)
{
    for (int i = 0; i < 3; i++)
        local_server_destroy(
            local_server_create(&(LocalServerOptions){.courses = {"girders"}, .course_count = 1}));
    start("girders");
    stop();
    assert_fails(ARGV("hawser-cli", "admin", "status"), 1, "no server of yours is running");
}
END_TEST

START_TEST(a_link_and_its_code_come_only_with_the_pages)
{
    const LocalInvitation *invitation = &start("girders")->invitation;
    ck_assert_str_eq(invitation->link, "");
    ck_assert_str_eq(invitation->note, "");
    ck_assert_int_eq(invitation->qr_size, 0);
    stop();

    server = local_server_create(
        &(LocalServerOptions){.courses = {"girders"}, .course_count = 1, .pages = true});
    AWAIT(local_server_status(server));
    invitation = &local_server_status(server)->invitation;
    ck_assert_ptr_eq(strstr(invitation->link, "http://127.0.0.1:"), invitation->link);
    ck_assert_ptr_nonnull(strstr(invitation->note, "It works only on this machine."));
    const QrCode code = qr_code_of(invitation->link);
    ck_assert_int_gt(code.size, 0);
    ck_assert_int_eq(invitation->qr_size, code.size);
    for (int row = 0; row < code.size; row++)
        ck_assert_mem_eq(invitation->qr_dark[row], code.dark[row], (size_t)code.size);
    stop();
}
END_TEST

RUN_TESTS("local_server", a_link_and_its_code_come_only_with_the_pages,
          a_pause_stops_the_run_and_costs_it_nothing,
          commands_work_during_a_pause_and_so_does_the_admin_socket,
          a_reload_takes_a_saved_course_and_outlasts_a_broken_one,
          a_port_in_use_is_reported_without_naming_a_flag,
          servers_that_are_dropped_as_they_start_all_end)
