#include "tests/virtual/team_trials.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "tests/support/errors.h"

#include <stdlib.h>

Guest *world_take_seat(World *world, const char *team, int seat, const InputTrack *track,
                       const char *bad_link)
{
    const SessionConfig config = {
        .room = "team", .team = team, .has_seat = true, .seat = (uint8_t)seat};
    Guest *guest = world_join(world, config, bad_link);
    guest->track = track;
    return guest;
}

static bool all_have_results(const World *world)
{
    for (int i = 0; i < world->guest_count; i++)
        if (world->guests[i].result_count == 0)
            return false;
    return true;
}

ScriptTrial trial_team_script(const char *course, const char *transport, int runs)
{
    World *world = world_create(world_settings(course));
    const Level *level = &world->hosted->course->level;
    const int seats = level_seats(level);
    Route route = kept_routes_best(world->hosted->course, NULL, NULL);
    ck_assert(route.progress.finished);
    RunState offline;
    input_track_play(&route.track, level, route.progress.ticks, &offline);
    for (int i = 0; i < runs * seats; i++) {
        char team[NAME_SIZE];
        text_format(team, sizeof team, "crew %d", i / seats);
        world_take_seat(world, team, i % seats, &route.track, transport);
    }
    RUN_UNTIL(world, 30 + route.progress.ticks * TICK_SECONDS, all_have_results(world));

    ScriptTrial trial = {.runs = runs};
    for (const Guest *guest = world->guests; guest < world->guests + world->guest_count;) {
        bool exact = true;
        for (int seat = 0; seat < seats; seat++, guest++) {
            exact &= guest->results[0].time_ms == offline.progress.time_ms &&
                     guest->results[0].hash == game_hash(&offline, level);
            trial.corrections += guest->status->stats.corrections;
        }
        trial.exact += exact;
    }
    world_destroy(world);
    input_track_destroy(&route.track);
    return trial;
}

typedef struct {
    double age; /* of the run, in ticks */
    int seat;   /* of the player who saw it */
    Vec2 drawn[SEATS_MAX];
} Frame;

typedef struct {
    Frame *items;
    size_t count, capacity;
} Frames;

static void note_frame(Frames *frames, const Guest *guest, uint32_t start)
{
    Scene scene;
    session_scene(guest->session, &scene);
    if (!scene.focus_is_own || scene.focus_tick < start)
        return;
    const Level *level = &scene.course->level;
    frames->items = reserve(frames->items, &frames->capacity, frames->count + 1, sizeof(Frame));
    Frame *frame = &frames->items[frames->count++];
    *frame = (Frame){.age = scene.focus_tick - start, .seat = scene.focus_seat};
    for (int seat = 0; seat < level_seats(level); seat++)
        frame->drawn[seat] =
            vec_add(game_pose(&scene.focus, seat, level).pos, scene.focus_offsets[seat]);
}

static AccuracyTrial judge_frames(const Frames *frames, const InputTrack *track, uint32_t ticks,
                                  const Level *level)
{
    Vec2(*path)[SEATS_MAX] = allocate(ticks + 1, sizeof *path);
    RunState state;
    game_start(&state, level);
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        for (int seat = 0; seat < level_seats(level); seat++)
            path[tick][seat] = game_pose(&state, seat, level).pos;
        game_step(&state, input_track_at(track, tick), level);
    }
    Errors own = {0};
    Errors partner = {0};
    for (const Frame *frame = frames->items; frame < frames->items + frames->count; frame++) {
        const size_t tick = (size_t)frame->age;
        for (int seat = 0; tick < ticks && seat < level_seats(level); seat++) {
            const Vec2 truth =
                vec_lerp(path[tick][seat], path[tick + 1][seat], frame->age - floor(frame->age));
            errors_add(seat == frame->seat ? &own : &partner,
                       vec_distance(frame->drawn[seat], truth));
        }
    }
    const AccuracyTrial trial = {(uint32_t)own.count, errors_percentile(&own, 95),
                                 errors_percentile(&own, 99), errors_percentile(&partner, 95),
                                 errors_percentile(&partner, 99)};
    free(own.values);
    free(partner.values);
    free(path);
    return trial;
}

AccuracyTrial trial_team_accuracy(const char *course, const char *transport, double mashing_seconds)
{
    World *world = world_create(world_settings(course));
    const Level *level = &world->hosted->course->level;
    const bool mashing = mashing_seconds > 0;
    Route route = kept_routes_best(world->hosted->course, NULL, NULL);
    for (int seat = 0; seat < level_seats(level); seat++)
        world_take_seat(world, "crew", seat, mashing ? NULL : &route.track, transport)->mashing =
            mashing;
    RUN_UNTIL(world, 10, world->guests[0].session->prediction.accepted);
    const Run *run = world_member(world, &world->guests[0])->run;
    const uint32_t ticks = mashing ? ticks_in(mashing_seconds) : route.progress.ticks;
    Frames frames = {0};
    while (run->confirmed.progress.ticks < ticks) {
        ck_assert_uint_lt(run_age(run, world->server->tick), ticks + INPUT_WINDOW);
        world_step(world);
        for (int i = (int)(world->steps % 2); i < world->guest_count; i += 2)
            note_frame(&frames, &world->guests[i], run->start);
    }
    InputTrack mashed = input_log_track(&run->inputs);
    const InputTrack *played = mashing ? &mashed : &route.track;
    RunState truth;
    input_track_play(played, level, run->confirmed.progress.ticks, &truth);
    ck_assert_uint_eq(game_hash(&truth, level), game_hash(&run->confirmed, level));
    const AccuracyTrial trial = judge_frames(&frames, played, ticks, level);
    input_track_destroy(&mashed);
    input_track_destroy(&route.track);
    free(frames.items);
    world_destroy(world);
    return trial;
}
