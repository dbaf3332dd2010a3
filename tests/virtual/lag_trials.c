#include "tests/virtual/lag_trials.h"

#include "shared/base/memory.h"
#include "tests/support/errors.h"
#include "tests/virtual/world.h"

#include <stdlib.h>

enum { RUN_TICKS_MAX = 600 * TICK_HZ };

static const double settling_seconds = 5;

static RunState local_run_finish(const InputTrack *track, const Level *level)
{
    RunState state;
    input_track_play(track, level, RUN_TICKS_MAX, &state);
    ck_assert(state.progress.finished);
    return state;
}

/* The server's clock, between its ticks too. */
static double server_tick(const World *world)
{
    return world->server->tick + 1 -
           (tick_timer_next_deadline(&world->tick_timer) - world->now) * TICK_HZ;
}

/* A datagram's mean time on its way. */
static double transit_ticks(const Guest *guest)
{
    const NetworkConditions *conditions = &guest->session->params.bad_link;
    return (conditions->rtt + conditions->jitter) / 2 / 1000 * TICK_HZ;
}

static bool all_have_results(const World *world)
{
    for (int i = 0; i < world->guest_count; i++)
        if (world->guests[i].result_count == 0)
            return false;
    return true;
}

/* Blackouts are spread over the run, and the last one swallows the finish. */
static void play_through_blackouts(World *world, uint32_t ticks)
{
    double cut_at[GUESTS_MAX] = {0};
    const double deadline = world->now + 30 + ticks * TICK_SECONDS;
    for (; !all_have_results(world) && world->now < deadline; world_step(world))
        for (int i = 0; i < world->guest_count; i++) {
            const Guest *guest = &world->guests[i];
            const uint32_t point = (ticks - 1) * (uint32_t)(i + 1) / (uint32_t)world->guest_count;
            if (cut_at[i] == 0 && guest->session->prediction.state.progress.ticks >= point)
                cut_at[i] = world->now;
            network_cut(guest->machine, world->now < cut_at[i] + 1);
        }
}

ScriptTrial trial_script(const char *course, const char *room, const char *transport, int runs)
{
    World *world = world_create(world_settings(course));
    const InputTrack *route = world_route(world, SKILL_ACE);
    const Level *level = &world->hosted->course->level;
    const RunState offline = local_run_finish(route, level);
    for (int i = 0; i < runs; i++)
        world_play(world, room, route, transport);
    play_through_blackouts(world, offline.progress.ticks);

    ScriptTrial trial = {.runs = runs};
    for (const Guest *guest = world->guests; guest < world->guests + runs; guest++) {
        trial.exact += guest->result_count == 1 &&
                       guest->results[0].time_ms == offline.progress.time_ms &&
                       guest->results[0].hash == game_hash(&offline, level);
        trial.corrections += guest->status->stats.corrections;
    }
    world_destroy(world);
    return trial;
}

EnduranceTrial trial_endurance(const char *transport, int connections, double seconds, int seed)
{
    World *world = world_create(world_settings("bridge"));
    char seeded[128];
    text_format(seeded, sizeof seeded, "%s,seed=%d", transport, seed);
    for (int i = 0; i < connections; i++)
        world_play(world, "race", NULL, seeded)->mashing = true;
    world_run(world, seconds);

    EnduranceTrial trial = {.loss = 1};
    for (const Guest *guest = world->guests; guest < world->guests + connections; guest++) {
        const NetStats *stats = &guest->status->stats;
        trial.disconnects += guest->status->state != SESSION_JOINED ||
                             guest->session->connection.lost || stats->reconnections > 0;
        trial.reconnections += stats->reconnections;
        trial.corrections += stats->corrections;
        trial.loss -= stats->snapshots / (seconds * TICK_HZ / SNAPSHOT_EVERY) / connections;
    }
    world_destroy(world);
    return trial;
}

typedef struct {
    Vec2 *path; /* the route's position at each tick */
    uint32_t ticks;
    Errors errors;
    uint32_t snapshots, extrapolated;
    double delay_max;
} Survey;

static Survey survey_create(const InputTrack *route, const Level *level)
{
    Survey survey = {.ticks = local_run_finish(route, level).progress.ticks};
    survey.path = allocate(survey.ticks + 1, sizeof *survey.path);
    RunState state;
    game_start(&state, level);
    for (uint32_t tick = 0; tick <= survey.ticks; tick++) {
        survey.path[tick] = game_pose(&state, 0, level).pos;
        game_step(&state, input_track_at(route, tick), level);
    }
    return survey;
}

static void survey_frame(Survey *survey, const World *world, const Guest *view)
{
    Scene scene;
    session_scene(view->session, &scene);
    if (scene.rival_count == 0)
        return;
    survey->snapshots++;
    survey->extrapolated += scene.extrapolated;
    const double delay = server_tick(world) - transit_ticks(view) - scene.tick;
    survey->delay_max = max_real(survey->delay_max, delay * TICK_SECONDS);
    const Room *room = world_room(world, "practice");
    for (const Rival *rival = scene.rivals; rival < scene.rivals + scene.rival_count; rival++) {
        const double age = scene.tick - room->slots[rival->who.slot]->run->start;
        if (age < 0 || age >= survey->ticks)
            continue;
        const Vec2 *before = &survey->path[(size_t)age];
        const Vec2 truth = vec_lerp(before[0], before[1], age - floor(age));
        errors_add(&survey->errors, vec_distance(rival->pose.pos, truth));
    }
}

RivalTrial trial_rivals(const char *course, const char *transport, int racers)
{
    World *world = world_create(world_settings(course));
    const InputTrack *route = world_route(world, SKILL_ACE);
    Survey survey = survey_create(route, &world->hosted->course->level);
    for (int i = 0; i < racers; i++) {
        world_play(world, "practice", route, transport);
        world_run(world, 0.07);
    }
    while (!all_have_results(world)) {
        ck_assert(world->server->tick < RUN_TICKS_MAX);
        world_step(world);
        for (int i = (int)(world->steps % 2); i < racers; i += 2)
            survey_frame(&survey, world, &world->guests[i]);
    }
    const RivalTrial trial = {(uint32_t)survey.errors.count, errors_percentile(&survey.errors, 95),
                              survey.delay_max, (double)survey.extrapolated / survey.snapshots};
    free(survey.errors.values);
    free(survey.path);
    world_destroy(world);
    return trial;
}

DriftTrial trial_drift(const char *transport, double rate, double seconds)
{
    World *world = world_create(world_settings("bridge"));
    Guest *player = world_play(world, "practice", NULL, transport);
    player->clock_rate = rate;
    player->mashing = true;
    world_run(world, settling_seconds);
    const Run *run = world_member(world, player)->run;
    DriftTrial trial = {0};
    for (const double end = world->now + seconds; world->now < end;) {
        const uint32_t tick = world->server->tick;
        world_step(world);
        const double target = player->status->stats.lead_target;
        const double lead = player->status->tick - transit_ticks(player) - server_tick(world);
        const double buffer = (double)run->seats[0].received - run_age(run, world->server->tick);
        trial.lead = max_real(trial.lead, fabs(lead - target));
        if (world->server->tick != tick)
            trial.buffer = max_real(trial.buffer, fabs(buffer - target));
    }
    ck_assert(!run->confirmed.progress.finished); /* or it would have stopped sending inputs */
    trial.corrections = player->status->stats.corrections;
    world_destroy(world);
    return trial;
}
