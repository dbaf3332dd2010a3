#include "shared/bot/jitter.h"

#include "shared/base/memory.h"
#include "shared/sim/random.h"

#include <assert.h>
#include <stdlib.h>

enum {
    STRETCH_TICKS = 2 * TICK_HZ,
    GRACE_TICKS = 2 * TICK_HZ,
    RECOVERY_TICKS = 3 * TICK_HZ,
    NEAR_TICKS = TICK_HZ / 4, /* either side of a stretch's end, where the route counts as near */
};

static const double straying_max = 10;

typedef struct {
    const Level *level;
    InputTrack tracks[JITTER_TRIALS];
    Vec2 *path; /* the route's position after each number of ticks */
    uint32_t ticks;
} Trials;

static InputTrack jittered(const InputTrack *track, Random *random)
{
    InputTrack moved = {0};
    double earliest = 0;
    for (size_t i = 0; i < track->count; i++) {
        const double shift = random_between(random, -JITTER_MS, JITTER_MS) * TICK_HZ / 1000;
        const double tick = max_real(floor(track->changes[i].tick + shift + 0.5), earliest);
        input_track_set(&moved, (uint32_t)tick, track->changes[i].input);
        earliest = tick + 1;
    }
    return moved;
}

static Trials trials_create(const Level *level, const Route *route)
{
    Trials trials = {.level = level,
                     .path = allocate(route->progress.ticks + 1, sizeof(Vec2)),
                     .ticks = route->progress.ticks};
    Random random = {1};
    for (int i = 0; i < JITTER_TRIALS; i++)
        trials.tracks[i] = jittered(&route->track, &random);
    RunState state;
    TrackPlayer player = track_player_start(&route->track, level, trials.ticks, &state);
    do
        trials.path[state.progress.ticks] = state.race.racers[0].body.pos;
    while (track_player_step(&player));
    return trials;
}

static void trials_destroy(Trials *trials)
{
    for (int i = 0; i < JITTER_TRIALS; i++)
        input_track_destroy(&trials->tracks[i]);
    free(trials->path);
}

static void step(RunState *state, const InputTrack *track, const Level *level)
{
    game_step(state, input_track_at(track, state->progress.ticks), level);
}

static bool is_held(const RunState *state)
{
    const Racer *racer = &state->race.racers[0];
    return state->progress.finished || racer_is_grounded(racer) || racer->body.attached ||
           racer->grip.side != 0;
}

static bool recovers_by(const RunState *from, Input input, const Level *level)
{
    RunState state = *from;
    for (int tick = 0; tick < RECOVERY_TICKS && !is_held(&state); tick++)
        game_step(&state, input_alone(input), level);
    return is_held(&state) && state.race.respawns == from->race.respawns;
}

static bool can_recover(const RunState *state, const Level *level)
{
    for (int way = -1; way <= 1; way++) {
        const int8_t move = axis_from(way);
        if (recovers_by(state, (Input){.move = move}, level) ||
            recovers_by(state, (Input){.move = move, .buttons = BUTTON_GRAPPLE}, level))
            return true;
    }
    return false;
}

static bool is_near_route(const Trials *trials, const RunState *state)
{
    const uint32_t now = state->progress.ticks;
    for (uint32_t tick = now > NEAR_TICKS ? now - NEAR_TICKS : 0;
         tick <= now + NEAR_TICKS && tick <= trials->ticks; tick++)
        if (vec_distance(trials->path[tick], state->race.racers[0].body.pos) <= straying_max)
            return true;
    return false;
}

static bool survives_stretch(const Trials *trials, int trial, const RunState *from, uint32_t end)
{
    RunState state = *from;
    while (state.progress.ticks < end && !state.progress.finished)
        step(&state, &trials->tracks[trial], trials->level);
    return state.race.respawns == from->race.respawns && is_near_route(trials, &state) &&
           can_recover(&state, trials->level);
}

static bool has_passed_gate(const RunState *state, const RunState *from)
{
    return state->progress.finished || state->progress.stage > from->progress.stage;
}

static bool survives_blind(const Trials *trials, int trial, const RunState *from, uint32_t end)
{
    RunState state = *from;
    while (state.progress.ticks < end + GRACE_TICKS && !has_passed_gate(&state, from))
        step(&state, &trials->tracks[trial], trials->level);
    return state.race.respawns == from->race.respawns && has_passed_gate(&state, from);
}

/* Plays the route to its next gate. Returns how many trials get there blind. */
static int count_blind(const Trials *trials, const InputTrack *route, RunState *state)
{
    const RunState from = *state;
    while (!has_passed_gate(state, &from))
        step(state, route, trials->level);
    int count = 0;
    for (int i = 0; i < JITTER_TRIALS; i++)
        count += survives_blind(trials, i, &from, state->progress.ticks);
    return count;
}

/* Plays the route to the end of the stretch in which it passes a gate. Returns how many trials
 * survive every stretch. */
static int count_corrected(const Trials *trials, const InputTrack *route, RunState *state)
{
    const RunState leg = *state;
    bool failed[JITTER_TRIALS] = {0};
    while (!has_passed_gate(state, &leg)) {
        const RunState from = *state;
        const uint32_t earliest_end = from.progress.ticks + STRETCH_TICKS;
        while (!state->progress.finished &&
               (state->progress.ticks < earliest_end || !is_held(state)))
            step(state, route, trials->level);
        for (int i = 0; i < JITTER_TRIALS; i++)
            failed[i] = failed[i] || !survives_stretch(trials, i, &from, state->progress.ticks);
    }
    int count = 0;
    for (int i = 0; i < JITTER_TRIALS; i++)
        count += !failed[i];
    return count;
}

typedef int LegCounter(const Trials *trials, const InputTrack *route, RunState *state);

static double share_of_legs(const Trials *trials, const InputTrack *route, LegCounter *count_leg)
{
    RunState state;
    game_start(&state, trials->level);
    double survived = 0;
    int legs = 0;
    for (; !state.progress.finished; legs++)
        survived += count_leg(trials, route, &state);
    return survived / (legs * JITTER_TRIALS);
}

JitterSurvival jitter_trial(const Level *level, const Route *route)
{
    assert(route->progress.finished);
    Trials trials = trials_create(level, route);
    const JitterSurvival survival = {share_of_legs(&trials, &route->track, count_corrected),
                                     share_of_legs(&trials, &route->track, count_blind)};
    trials_destroy(&trials);
    return survival;
}

double jitter_survival_needed(int difficulty)
{
    static const double needed[] = {0.8, 0.6, 0.4, 0.25, 0.1};
    assert(difficulty >= 1 && difficulty <= (int)COUNT_OF(needed));
    return needed[difficulty - 1];
}
