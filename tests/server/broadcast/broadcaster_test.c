/* A real server on the virtual network, and a viewer who has nothing but the segments. */
#include "client/net/session_requests.h"
#include "server/broadcast/broadcaster.h"
#include "server/http/live.h"
#include "shared/course/level_reader.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS_SEEN_MAX = 256 };

static World *world;
static Broadcaster *broadcaster;
static Archive archive;

static void after_tick(void *context)
{
    (void)context;
    broadcaster_update(broadcaster);
    if (broadcaster_has_news(broadcaster))
        broadcaster_deliver(broadcaster, &archive, world->now);
    archive_release(&archive, world->now);
}

static void go_on_air(ServerSettings settings)
{
    world = world_create(settings);
    broadcaster = broadcaster_create(world->server);
    broadcaster_deliver(broadcaster, &archive, world->now);
    world->server->tick_observer = (TickObserver){.after_tick = after_tick};
}

static void close_down(void)
{
    broadcaster_destroy(broadcaster);
    archive_clear(&archive);
    world_destroy(world);
}

static ArchivedStream *stream_of(const char *room)
{
    for (size_t i = 0; i < archive.count; i++)
        if (strcmp(archive.streams[i].def.room, room) == 0)
            return &archive.streams[i];
    return NULL;
}

typedef struct {
    const char *room;
    uint32_t next;
    size_t bytes;
    Segment segment; /* the latest */
    RunState states[RUNS_SEEN_MAX];
    bool known[RUNS_SEEN_MAX];
    int runs, finishes;
    uint64_t hash; /* of its own state, at the latest finish */
    PlayerInfo players[RUNS_SEEN_MAX][SEATS_MAX];
} TestViewer;

static TestViewer viewer;

static void take_up(const Clip *clip, const Level *level)
{
    RunState opening;
    game_start(&opening, level);
    ck_assert(clip->first == 0 ||
              game_load(&opening, level, false, clip->state.bytes, clip->state.size));
    if (viewer.known[clip->run])
        ck_assert(game_hash(&opening, level) == game_hash(&viewer.states[clip->run], level));
    viewer.runs += !viewer.known[clip->run];
    viewer.known[clip->run] = true;
    viewer.states[clip->run] = opening;
    memcpy(viewer.players[clip->run], clip->players, sizeof clip->players);
}

static void play_clip(const Clip *clip, const Level *level)
{
    ck_assert_uint_lt(clip->run, RUNS_SEEN_MAX);
    if (clip->opens)
        take_up(clip, level);
    RunState *state = &viewer.states[clip->run];
    ck_assert(viewer.known[clip->run] && state->progress.ticks == clip->first);
    InputTrack track = clip_inputs(clip);
    for (uint32_t tick = 0; tick < clip->ticks; tick++)
        game_step(state, input_track_at(&track, tick), level);
    input_track_destroy(&track);
    ck_assert(clip->finishes == (clip->ticks > 0 && state->progress.finished));
    if (!clip->finishes)
        return;
    viewer.finishes++;
    viewer.hash = game_hash(state, level);
    ck_assert(viewer.hash == clip->hash && state->progress.time_ms == clip->time_ms);
}

/* Plays all that has come, and returns how many finishes it has seen. */
static int catch_up(void)
{
    const ArchivedStream *stream = stream_of(viewer.room);
    Segment *segment = &viewer.segment;
    for (const Bytes *bytes; (bytes = archive_segment(stream, viewer.next)); viewer.next++) {
        const uint32_t ended = segment->tick + segment->ticks;
        Error error;
        ck_assert(segment_decode(segment, (ByteSpan){bytes->data, bytes->size}, &error));
        ck_assert(segment->number == viewer.next && (ended == 0 || segment->tick == ended));
        const RecordedSegment *holder = archive_find_file(stream, segment->round.hash);
        ck_assert(holder && archive_find_file(stream, segment->meta));
        for (uint32_t i = 0; i < segment->clip_count; i++)
            play_clip(&segment->clips[i], &holder->course->level);
        viewer.bytes += bytes->size;
    }
    return viewer.finishes;
}

static void tune_in(const char *room, uint32_t number)
{
    memset(&viewer, 0, sizeof viewer);
    viewer.room = room;
    viewer.next = number;
}

START_TEST(a_crane_costs_at_most_400_bytes_a_second_and_ends_with_the_servers_hash)
{
    go_on_air(world_settings("quay"));
    const Guest *driver =
        world_play(world, "crane", world_route(world, SKILL_ACE), "rtt=150,loss=5");
    tune_in("crane", 0);
    RUN_UNTIL(world, 300, catch_up() == 1 && driver->result_count == 1);
    ck_assert(viewer.hash == driver->results[0].hash);
    ck_assert_uint_le(viewer.bytes, 400 * (size_t)driver->results[0].ticks / TICK_HZ);

    tune_in("crane", 3 * SEGMENT_KEY_EVERY);
    ck_assert(catch_up() == 1 && viewer.hash == driver->results[0].hash);
    close_down();
}
END_TEST

START_TEST(a_team_is_one_run_with_all_its_names)
{
    go_on_air(world_settings(map_file(
        "four.tmj", MAP_OF("{'name':'seats','type':'int','value':4}",
                           MAP_LAYER("{'class':'start','point':true,'x':0,'y':-6},"
                                     "{'class':'finish','x':600,'y':-99,'width':900,'height':99},"
                                     "{'class':'solid','x':-99,'y':0,'width':2000,'height':9}")))));
    InputTrack track = {0};
    RunInput input = {0};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        input.seats[seat].move = (int8_t)(AXIS_MAX - seat);
        input_track_set(&track, 50 * (uint32_t)seat, input);
    }
    for (int seat = 0; seat < SEATS_MAX; seat++)
        world_take_seat(world, "crew", seat, &track, "rtt=60");
    tune_in("team", 0);
    RUN_UNTIL(world, 120, catch_up() == 1 && world->guests[0].result_count == 1);
    ck_assert(viewer.runs == 1 && viewer.hash == world->guests[0].results[0].hash);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        ck_assert_str_eq(viewer.players[1][seat].name,
                         world_member(world, &world->guests[seat])->info.name);
    input_track_destroy(&track);
    close_down();
}
END_TEST

START_TEST(restarts_late_inputs_and_leaving_keep_the_clips_whole)
{
    go_on_air(world_settings("girders"));
    Guest *guest = world_play(world, "practice", NULL, "rtt=100,loss=10");
    guest->mashing = true;
    RUN_UNTIL(world, 5, guest->session->prediction.accepted);
    tune_in("practice", 0);
    for (int i = 1; i <= 5; i++) {
        world_run(world, 0.4 * i);
        session_restart(guest->session);
    }
    world_run(world, 1);
    guest->frozen = true;
    world_run(world, 1.8);
    guest->frozen = false;
    world_run(world, 6);
    ck_assert(!broadcaster_is_idle(broadcaster));
    world_leave(guest);
    RUN_UNTIL(world, 90, broadcaster_is_idle(broadcaster));
    catch_up();
    ck_assert_int_eq(viewer.runs, 6);
    close_down();
}
END_TEST

START_TEST(a_big_room_shows_its_leaders_through_a_heat_and_into_the_next_round)
{
    ServerSettings settings = world_settings("girders");
    settings.bots = 6;
    settings.broadcast_runs = 2;
    go_on_air(settings);
    const Guest *ace = world_play(world, "race", world_route(world, SKILL_ACE), "");
    tune_in("race", 0);
    const Segment *segment = &viewer.segment;
    RUN_UNTIL(world, 120, catch_up() > 0 && segment->round.phase == PHASE_PODIUM);
    ck_assert_uint_eq(segment->ranked, 7);
    const uint32_t seen = viewer.next;
    RUN_UNTIL(world, 3, catch_up() > 0 && viewer.next > seen);
    ck_assert(segment->clip_count == 2 && segment->clips[0].place == 1);
    ck_assert(game_hash(&viewer.states[segment->clips[0].run], &world->hosted->course->level) ==
              ace->results[ace->result_count - 1].hash);

    const uint8_t round = segment->round.number;
    RUN_UNTIL(world, 30, catch_up() > 0 && segment->round.number != round);
    ck_assert(segment->key);
    close_down();
}
END_TEST

START_TEST(nothing_delayed_comes_early_even_if_the_delay_is_cut)
{
    ServerSettings settings = world_settings("quay");
    settings.broadcast.delay_seconds = 10;
    go_on_air(settings);
    const ArchivedStream *stream = stream_of("crane");
    world_run(world, 5);
    world->server->settings.broadcast.delay_seconds = 0;
    world_run(world, 5.9);
    ck_assert(archive_index(stream).next == 0 && !archive_segment(stream, 0));
    ck_assert(!archive_find_file(stream, world->hosted->course->hash));
    world_run(world, 0.2);
    ck_assert(archive_index(stream).next == 1 && archive_segment(stream, 0));
    ck_assert(!archive_segment(stream, 1));
    close_down();
}
END_TEST

static bool is_on_air_now(const char *room)
{
    world_run(world, 0.1);
    return stream_of(room) != NULL;
}

START_TEST(closed_servers_and_rooms_are_off_air_unless_the_host_says_so)
{
    ServerSettings initial = world_settings("girders");
    initial.rooms[initial.room_count++] = (RoomSettings){.name = "open", .mode = MODE_PRACTICE};
    initial.rooms[initial.room_count++] = (RoomSettings){
        .name = "final", .mode = MODE_RACE, .tournament = {.closed_to_spectators = true}};
    go_on_air(initial);
    ServerSettings *settings = &world->server->settings;
    ck_assert(is_on_air_now("open") && !is_on_air_now("final"));
    const StreamDef before = stream_of("open")->def;

    settings->password.set = true;
    ck_assert(!is_on_air_now("open"));
    settings->broadcast.on_air = ON_AIR_YES;
    ck_assert(is_on_air_now("open") && !is_on_air_now("final"));
    ck_assert_str_ne(stream_of("open")->def.id, before.id);

    settings->broadcast.on_air = ON_AIR_NO;
    settings->rooms[1].broadcast.on_air = ON_AIR_YES;
    ck_assert(!is_on_air_now("open") && is_on_air_now("final"));
    close_down();
}
END_TEST

static void add_blanks(ArchivedStream *stream, int count, size_t size)
{
    for (int i = 0; i < count; i++)
        archive_add(stream, (RecordedSegment){.bytes = {allocate(size, 1), size}}, 0);
}

START_TEST(a_stream_keeps_ten_minutes_or_32_mib_from_a_key_segment_on)
{
    archive_set_streams(&archive, &(StreamDef){.id = "1"}, 1);
    ArchivedStream *stream = &archive.streams[0];
    add_blanks(stream, 1003, 1);
    ck_assert(archive_index(stream).first == 400 && archive_index(stream).next == 1003);
    ck_assert(!archive_segment(stream, 399) && archive_segment(stream, 400));
    add_blanks(stream, 50, 1 << 20);
    ck_assert(archive_index(stream).first == 1025 && archive_index(stream).next == 1053);
    archive_clear(&archive);
}
END_TEST

static char *body;
static size_t body_size;

static HttpReply get(Live *live, const char *path, bool may_watch)
{
    free(body);
    FILE *file = open_memstream(&body, &body_size);
    const HttpReply reply = live_answer(live, path, may_watch, file);
    fclose(file);
    return reply;
}

static ByteSpan get_immutable(Live *live, const char *path)
{
    ck_assert_uint_eq(get(live, path, false).code, 404);
    ck_assert(get(live, path, true).cache == CACHE_FOR_EVER);
    return (ByteSpan){(const uint8_t *)body, body_size};
}

START_TEST(the_index_leads_to_a_segment_and_that_to_its_course)
{
    world = world_create(world_settings("quay"));
    Live *live = live_create(world->server);
    world_run(world, 1.5);
    ck_assert(live_is_idle(live));
    ck_assert_uint_eq(get(live, "/live/crane/index.json", false).code, 403);
    ck_assert_uint_eq(get(live, "/live/cran/index.json", true).code, 404);
    ck_assert(get(live, "/live/crane/index.json", true).cache == CACHE_FOR_A_SECOND);
    BroadcastIndex index;
    Error error;
    ck_assert(broadcast_index_read(&index, (ByteSpan){(const uint8_t *)body, body_size}, &error));
    ck_assert_uint_eq(index.next, 1);

    char path[BROADCAST_PATH_SIZE];
    const HttpReply early = get(live, broadcast_segment_path(path, index.stream, 1), true);
    ck_assert(early.code == 404 && early.cache == CACHE_NEVER);
    Segment *segment = &viewer.segment;
    broadcast_segment_path(path, index.stream, 0);
    ck_assert(segment_decode(segment, get_immutable(live, path), &error));
    ByteSpan file = get_immutable(live, broadcast_file_path(path, segment->meta));
    ck_assert(course_hash_equal(course_hash_of(file.bytes, file.size), segment->meta));
    file = get_immutable(live, broadcast_file_path(path, segment->round.hash));
    Course *course = level_bytes_read(file.bytes, file.size, &error);
    ck_assert(course && course_hash_equal(course->hash, world->hosted->course->hash));
    course_release(course);
    free(body);
    live_destroy(live);
    world_destroy(world);
}
END_TEST

START_TEST(a_stream_keeps_one_copy_of_a_course_that_is_loaded_again)
{
    archive_set_streams(&archive, &(StreamDef){.room = "race", .id = "1"}, 1);
    ArchivedStream *stream = &archive.streams[0];
    const char *const maps[] = {MAP_DASH, MAP_DASH, MAP_WITH("", MAP_LAYER(""))};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        archive_add(stream, (RecordedSegment){.course = map_load(maps[i])}, 0);
    ck_assert_ptr_eq(stream->segments[1].recorded.course, stream->segments[0].recorded.course);
    ck_assert_ptr_ne(stream->segments[2].recorded.course, stream->segments[0].recorded.course);
    archive_set_streams(&archive, NULL, 0);
}
END_TEST

RUN_TESTS("broadcaster", a_stream_keeps_one_copy_of_a_course_that_is_loaded_again,
          a_crane_costs_at_most_400_bytes_a_second_and_ends_with_the_servers_hash,
          a_team_is_one_run_with_all_its_names,
          restarts_late_inputs_and_leaving_keep_the_clips_whole,
          a_big_room_shows_its_leaders_through_a_heat_and_into_the_next_round,
          nothing_delayed_comes_early_even_if_the_delay_is_cut,
          closed_servers_and_rooms_are_off_air_unless_the_host_says_so,
          a_stream_keeps_ten_minutes_or_32_mib_from_a_key_segment_on,
          the_index_leads_to_a_segment_and_that_to_its_course)
