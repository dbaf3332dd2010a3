/* A follower of a real server on the virtual network, through a site that is slow and caches. */
#include "client/net/broadcast/broadcast_client.h"
#include "client/net/session_requests.h"
#include "protocol/transport/fetch_result.h"
#include "server/broadcast/broadcaster.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/level_writer.h"
#include "shared/course/meta.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

#include <stdlib.h>
#include <string.h>

static const double round_trip = 0.1;

static World *world;
static Broadcaster *broadcaster;
static Archive archive;

typedef struct {
    const char *room;
    double cache_seconds; /* for which an index is served again */
    BroadcastIndex cached;
    double cached_until;
    bool down, off_air, lacks_files;
    uint32_t lost;       /* a segment that it never has; 0 for none */
    bool changes_hashes; /* of finishes */
    int requests[LANE_COUNT];
} TestSite;

typedef struct {
    Follower *follower;
    const FollowerStatus *status;
    BroadcastRequest asked[LANE_COUNT];
    double due[LANE_COUNT]; /* 0 while nothing is asked */
    int heard[AIRED_MISMATCH + 1];
    Result finish, mishap; /* the latest */
    char text[128];
    Standings podium;
} TestViewer;

static TestSite site;
static TestViewer viewer;

static void hear(void *context, const AiredEvent *event)
{
    (void)context;
    viewer.heard[event->kind]++;
    if (event->kind == AIRED_FINISH)
        viewer.finish = event->result;
    if (event->kind == AIRED_MISHAP)
        viewer.mishap = event->result;
    if (event->kind == AIRED_ROUND && viewer.status->round.phase == PHASE_PODIUM)
        viewer.podium = viewer.status->standings;
    if (event->text)
        text_copy(viewer.text, sizeof viewer.text, event->text);
}

static const ArchivedStream *stream(void)
{
    size_t i = 0;
    while (strcmp(archive.streams[i].def.room, site.room) != 0)
        i++;
    return &archive.streams[i];
}

static Bytes serve_index(void)
{
    if (world->now >= site.cached_until) {
        site.cached = archive_index(stream());
        site.cached_until = world->now + site.cache_seconds;
    }
    char *json = broadcast_index_write(&site.cached);
    return (Bytes){(uint8_t *)json, strlen(json)};
}

static Bytes serve_segment(const char *path)
{
    const uint32_t number = (uint32_t)strtoul(strrchr(path, '/') + 1, NULL, 10);
    const Bytes *bytes = archive_segment(stream(), number);
    if (!bytes || !strstr(path, stream()->def.id) || (number > 0 && number == site.lost))
        return (Bytes){0};
    static Segment segment;
    Error error;
    ck_assert(segment_decode(&segment, (ByteSpan){bytes->data, bytes->size}, &error));
    for (uint32_t i = 0; i < segment.clip_count; i++)
        segment.clips[i].hash += site.changes_hashes;
    return segment_encode(&segment);
}

static Bytes serve_file(const char *path)
{
    char own[BROADCAST_PATH_SIZE];
    Bytes bytes = {0};
    for (size_t i = 0; !site.lacks_files && !bytes.data && i < stream()->released; i++) {
        const RecordedSegment *segment = &stream()->segments[i].recorded;
        if (strcmp(path, broadcast_file_path(own, segment->course->hash)) == 0)
            bytes.data = level_bytes_write(&segment->course->level, &bytes.size);
        else if (strcmp(path, broadcast_file_path(own, segment->meta)) == 0)
            bytes = course_meta_write(segment->course);
    }
    return bytes;
}

static void answer(FetchLane lane)
{
    const char *path = viewer.asked[lane].path;
    Bytes bytes = {0};
    if (!site.down && !site.off_air)
        bytes = lane == LANE_INDEX     ? serve_index()
                : lane == LANE_SEGMENT ? serve_segment(path)
                                       : serve_file(path);
    const FetchResult result = site.down
                                   ? fetch_failed("no answer")
                                   : fetch_answered(bytes.data ? 200 : 404, bytes.data, bytes.size);
    site.requests[lane]++;
    follower_receive(viewer.follower, lane, &result, world->now);
    free(bytes.data);
}

static void after_tick(void *context)
{
    (void)context;
    broadcaster_update(broadcaster);
    if (broadcaster_has_news(broadcaster))
        broadcaster_deliver(broadcaster, &archive, world->now);
    archive_release(&archive, world->now);
    if (!viewer.follower)
        return;
    follower_update(viewer.follower, world->now);
    for (FetchLane lane = 0; lane < LANE_COUNT; lane++) {
        if (viewer.due[lane] > 0 && world->now >= viewer.due[lane]) {
            viewer.due[lane] = 0;
            answer(lane);
        }
        if (follower_request(viewer.follower, lane, world->now, &viewer.asked[lane]))
            viewer.due[lane] = world->now + round_trip;
    }
}

/* Again, it begins new streams, as a restart does. */
static void start_broadcaster(void)
{
    if (broadcaster)
        broadcaster_destroy(broadcaster);
    broadcaster = broadcaster_create(world->server);
    broadcaster_deliver(broadcaster, &archive, world->now);
}

static void go_on_air(ServerSettings settings, const char *room)
{
    world = world_create(settings);
    site = (TestSite){.room = room};
    start_broadcaster();
    world->server->tick_observer = (TickObserver){.after_tick = after_tick};
}

static void tune_in(FollowerDef def)
{
    def.room = site.room;
    def.listener = hear;
    viewer = (TestViewer){.follower = follower_create(&def)};
    viewer.status = follower_status(viewer.follower);
}

static void close_down(void)
{
    follower_destroy(viewer.follower);
    viewer.follower = NULL;
    broadcaster_destroy(broadcaster);
    broadcaster = NULL;
    archive_clear(&archive);
    world_destroy(world);
}

static const Scene *scene_now(void)
{
    static Scene scene;
    follower_scene(viewer.follower, &scene);
    return &scene;
}

static double seconds_behind(void)
{
    return (world->server->tick - scene_now()->tick) * TICK_SECONDS;
}

static Guest *play_route(const char *name)
{
    Guest *guest = world_join(world, (SessionConfig){.room = site.room, .name = name}, POOR_LINK);
    guest->track = world_route(world, SKILL_ACE);
    return guest;
}

static void assert_heard_finish_of(const Guest *guest, int count)
{
    RUN_UNTIL(world, 120, guest->result_count > 0);
    RUN_UNTIL(world, 4, viewer.heard[AIRED_FINISH] == count);
    ck_assert_uint_eq(viewer.finish.hash, guest->results[0].hash);
    ck_assert_uint_eq(viewer.finish.time_ms, guest->results[0].time_ms);
    ck_assert_int_eq(viewer.heard[AIRED_MISMATCH], 0);
}

START_TEST(a_late_viewer_stays_under_four_seconds_behind_and_ends_with_the_servers_hash)
{
    for (int cache_seconds = 0; cache_seconds <= 2; cache_seconds++) {
        go_on_air(world_settings("over-the-stack"), "crane");
        site.cache_seconds = cache_seconds;
        const Guest *ann = play_route("Ann");
        world_run(world, 7.3);
        tune_in((FollowerDef){0});
        world_run(world, 4);
        const int asked = site.requests[LANE_INDEX];
        const double from = scene_now()->tick;
        for (int i = 0; i < 15 * 4; i++) {
            world_run(world, 0.25);
            ck_assert_double_lt(seconds_behind(), 4);
            ck_assert_str_eq(scene_now()->focus_who.name, "Ann");
        }
        ck_assert_double_eq_tol(scene_now()->tick - from, 15 * TICK_HZ, TICK_HZ);
        ck_assert_uint_eq(viewer.status->jumps, 1);
        ck_assert_int_le(site.requests[LANE_INDEX] - asked, 2 * 15);
        assert_heard_finish_of(ann, 1);
        close_down();
    }
}
END_TEST

START_TEST(a_viewer_pauses_goes_back_to_each_strike_and_catches_up)
{
    go_on_air(world_settings("quay"), "crane");
    InputTrack reckless = {0};
    input_track_set(&reckless, 0, input_alone((Input){.move = AXIS_MAX}));
    input_track_set(&reckless, 150, input_alone((Input){.move = -AXIS_MAX, .reel = AXIS_MAX}));
    input_track_set(&reckless, 460, input_alone((Input){.reel = -AXIS_MAX}));
    RunState offline;
    input_track_play(&reckless, &world->hosted->course->level, 30 * TICK_HZ, &offline);
    ck_assert_uint_ge(offline.crane.strikes, 2);
    play_route("Ann");
    world_join(world, (SessionConfig){.room = "crane", .name = "Bo"}, "")->track = &reckless;
    world_run(world, 30);

    tune_in((FollowerDef){.follow = "Ann"});
    RUN_UNTIL(world, 2, scene_now()->has_focus);
    ck_assert_int_eq(scene_now()->rival_count, 1);
    follower_rewind_to_mishap(viewer.follower);
    RUN_UNTIL(world, 5, viewer.heard[AIRED_NOTICE] == 1);
    ASSERT_MENTIONS(viewer.text, "Ann has no earlier strike");
    const RunChooser chooser = follower_run_chooser(viewer.follower);
    chooser.follow_next(chooser.source, 1);
    ck_assert_str_eq(scene_now()->focus_who.name, "Bo");

    follower_rewind_to_mishap(viewer.follower);
    RUN_UNTIL(world, 5, viewer.status->jumps == 2);
    const uint32_t landed = scene_now()->focus.progress.ticks;
    ck_assert_uint_lt(scene_now()->focus.crane.strikes, offline.crane.strikes);
    RUN_UNTIL(world, 3, scene_now()->focus.crane.strikes == offline.crane.strikes);
    ck_assert_uint_eq(viewer.mishap.ticks, offline.crane.last_event_tick);
    ck_assert_double_eq_tol(viewer.mishap.ticks - landed, 2 * TICK_HZ, 5);

    follower_pause(viewer.follower, true);
    const double paused_at = scene_now()->tick;
    world_run(world, 3);
    ck_assert_double_eq(scene_now()->tick, paused_at);
    follower_catch_up(viewer.follower);
    RUN_UNTIL(world, 2, seconds_behind() < 4);
    ck_assert(viewer.status->live && !viewer.status->paused);
    ck_assert_int_eq(viewer.heard[AIRED_MISMATCH], 0);
    close_down();
    input_track_destroy(&reckless);
}
END_TEST

START_TEST(a_missing_segment_is_told_and_skipped)
{
    for (int unpaced = 0; unpaced <= 1; unpaced++) {
        go_on_air(world_settings("catch-the-swing"), "crane");
        site.lost = 3;
        tune_in((FollowerDef){.unpaced = unpaced});
        assert_heard_finish_of(play_route("Ann"), 1);
        ck_assert_int_eq(viewer.heard[AIRED_NOTICE], 1);
        ASSERT_MENTIONS(viewer.text, "missing");
        close_down();
    }
}
END_TEST

START_TEST(it_says_why_nothing_comes_and_takes_up_a_new_stream)
{
    go_on_air(world_settings("girders"), "practice");
    site.off_air = true;
    tune_in((FollowerDef){0});
    RUN_UNTIL(world, 1, viewer.status->trouble.text[0]);
    ASSERT_MENTIONS(viewer.status->trouble.text, "no room called \"practice\" is on air");
    site.off_air = false;
    RUN_UNTIL(world, 2, viewer.status->connected);
    assert_heard_finish_of(play_route("Ann"), 1);

    site.down = true;
    world_run(world, 10);
    ASSERT_MENTIONS(viewer.status->trouble.text, "cannot be reached");
    ck_assert_double_gt(world->now - viewer.status->trouble_since, 8);
    start_broadcaster();
    site.down = false;
    assert_heard_finish_of(play_route("Bo"), 2);
    ASSERT_MENTIONS(viewer.text, "started again");
    ck_assert_str_eq(viewer.status->trouble.text, "");
    ck_assert_double_lt(seconds_behind(), 4);
    close_down();
}
END_TEST

START_TEST(a_finish_with_another_hash_is_not_believed)
{
    go_on_air(world_settings("girders"), "practice");
    site.changes_hashes = true;
    tune_in((FollowerDef){.unpaced = true});
    play_route("Ann");
    RUN_UNTIL(world, 10, viewer.heard[AIRED_MISMATCH] > 0);
    ASSERT_MENTIONS(viewer.text, "The run of Ann does not match");
    ck_assert_int_eq(viewer.heard[AIRED_FINISH], 0);
    close_down();
}
END_TEST

START_TEST(it_shows_a_heats_podium_and_fetches_the_next_course)
{
    ServerSettings settings = world_settings("girders");
    settings.courses = (StringList){{"girders", map_file("dash.tmj", MAP_DASH)}, 2};
    go_on_air(settings, "race");
    site.lacks_files = true;
    tune_in((FollowerDef){0});
    const Guest *ann = play_route("Ann");
    RUN_UNTIL(world, 5, ann->status->state == SESSION_JOINED);
    session_ready(ann->session);
    RUN_UNTIL(world, 90, viewer.podium.count > 0);
    const Standing *winner = &viewer.podium.leaders[0];
    ck_assert(winner->finished && winner->place == 1 && winner->points > 0);
    ck_assert_uint_eq(winner->time_ms, ann->status->standings.leaders[0].time_ms);

    world_leave(&world->guests[0]); /* or her download would be in the cache on the disk */
    RUN_UNTIL(world, 60, viewer.status->trouble.text[0]);
    ASSERT_MENTIONS(viewer.status->trouble.text, "the course \"dash\" cannot be loaded");
    site.lacks_files = false;
    RUN_UNTIL(world, 5, strcmp(scene_now()->course->name, "dash") == 0);
    follower_seek(viewer.follower, 1);
    RUN_UNTIL(world, 2, strcmp(scene_now()->course->name, "girders") == 0);
    close_down();
}
END_TEST

START_TEST(a_team_is_one_run)
{
    go_on_air(world_settings("leg-up"), "team");
    tune_in((FollowerDef){.unpaced = true});
    Route route = kept_routes_best(world->hosted->course, NULL, NULL);
    const Guest *first = world_take_seat(world, "pair", 0, &route.track, "");
    world_take_seat(world, "pair", 1, &route.track, TEAM_LINK);
    assert_heard_finish_of(first, 1);
    ck_assert_uint_eq(viewer.finish.partners.count, 1);
    close_down();
    input_track_destroy(&route.track);
}
END_TEST

START_TEST(a_link_may_be_a_site_a_page_or_an_index)
{
    static const struct {
        const char *address, *site, *room, *follow;
    } cases[] = {
        {"http://watch:80/", "http://watch:80", "", ""},
        {"http://watch", "http://watch", "", ""},
        {"HTTPS://a.example/game/watch?view=broadcast&room=the+final&follow=Z%C3%AB#x",
         "HTTPS://a.example/game", "the final", "Zë"},
        {"http://h:1/live/a%20b/index.json", "http://h:1", "a b", ""},
        {"http://h:1/live/index.json", "http://h:1", "", ""},
    };
    BroadcastLink link;
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(broadcast_link_parse(&link, cases[i].address, &error));
        ck_assert_str_eq(link.site, cases[i].site);
        ck_assert_str_eq(link.room, cases[i].room);
        ck_assert_str_eq(link.follow, cases[i].follow);
    }
    ck_assert(!broadcast_link_parse(&link, "http://", &error));
    ck_assert(!broadcast_link_parse(&link, "http://h/watch?room=a%0Ab", &error));
}
END_TEST

RUN_TESTS("broadcast", a_late_viewer_stays_under_four_seconds_behind_and_ends_with_the_servers_hash,
          a_viewer_pauses_goes_back_to_each_strike_and_catches_up,
          a_missing_segment_is_told_and_skipped,
          it_says_why_nothing_comes_and_takes_up_a_new_stream,
          a_finish_with_another_hash_is_not_believed,
          it_shows_a_heats_podium_and_fetches_the_next_course, a_team_is_one_run,
          a_link_may_be_a_site_a_page_or_an_index)
