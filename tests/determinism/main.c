/* Plays long seeded runs, rolls each tick back and steps it again, and compares a hash of every
 * state passed through with a pinned value. .ci/determinism runs it under several compilers and
 * processors. A pinned hash never changes: new physics is a new ruleset, with pins of its own from
 * --print. */
#include "shared/base/memory.h"
#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/wharf.h"
#include "tests/support/yard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 15 * 60 * TICK_HZ, EVENT_MINIMUM = 5 };

/* Something that must keep happening, or the run proves little. */
typedef struct {
    const char *name; /* NULL ends a list */
    bool (*happened)(const RunState *before, const RunState *after);
} Event;

enum { EVENTS_MAX = 16 };

static bool hooked(const RunState *before, const RunState *after)
{
    return !before->race.racers[0].body.attached && after->race.racers[0].body.attached;
}

static bool landed(const RunState *before, const RunState *after)
{
    return !racer_is_grounded(&before->race.racers[0]) && racer_is_grounded(&after->race.racers[0]);
}

static bool hit_wall(const RunState *before, const RunState *after)
{
    return before->race.racers[0].contacts.wall.x == 0 &&
           after->race.racers[0].contacts.wall.x != 0;
}

static bool perished(const RunState *before, const RunState *after)
{
    return after->race.respawns > before->race.respawns &&
           !(after->race.racers[0].buttons & BUTTON_RESPAWN);
}

static bool staged(const RunState *before, const RunState *after)
{
    return after->progress.stage > before->progress.stage;
}

static bool finished(const RunState *before, const RunState *after)
{
    return !before->progress.finished && after->progress.finished;
}

static const Event race_events[EVENTS_MAX] = {
    {"hooks", hooked},      {"landings", landed},    {"walls", hit_wall},
    {"respawns", perished}, {"checkpoints", staged}, {"finishes", finished},
};

static bool dashed(const RunState *before, const RunState *after)
{
    return before->race.racers[0].shotgun.dash_left == 0 &&
           after->race.racers[0].shotgun.dash_left > 0;
}

static bool kicked(const RunState *before, const RunState *after)
{
    return after->race.racers[0].body.attached &&
           after->race.racers[0].shotgun.cooldown > before->race.racers[0].shotgun.cooldown;
}

static bool crawled(const RunState *before, const RunState *after)
{
    return before->race.racers[0].grip.fatigue == 0 && after->race.racers[0].grip.fatigue > 0;
}

static bool wrapped(const RunState *before, const RunState *after)
{
    return after->race.racers[0].rope.wrap_count > before->race.racers[0].rope.wrap_count;
}

static bool unwrapped(const RunState *before, const RunState *after)
{
    return after->race.racers[0].body.attached && wrapped(after, before);
}

static const Event tendril_events[EVENTS_MAX] = {
    {"hooks", hooked},   {"dashes", dashed},     {"kicks", kicked},
    {"crawls", crawled}, {"finishes", finished},
};

static const Event tongue_events[EVENTS_MAX] = {
    {"hooks", hooked},
    {"wraps", wrapped},
    {"unwraps", unwrapped},
    {"finishes", finished},
};

static bool hooked_prop(const RunState *before, const RunState *after)
{
    return before->race.racers[0].rope.held == NO_BODY &&
           after->race.racers[0].rope.held != NO_BODY;
}

static bool tied(const RunState *before, const RunState *after)
{
    return !before->race.racers[0].rope.spent && after->race.racers[0].rope.spent;
}

static bool bounced(const RunState *before, const RunState *after)
{
    for (int i = 0; i < PROPS_MAX; i++)
        if (before->race.props.bodies[i].vel.y < -5 && after->race.props.bodies[i].vel.y > 3)
            return true;
    return false;
}

static const Event prop_events[EVENTS_MAX] = {
    {"props hooked", hooked_prop}, {"ties", tied}, {"bounces", bounced}};

static bool device_came(const RunState *before, const RunState *after)
{
    return (after->race.devices.active & ~before->race.devices.active) != 0;
}

static bool hold_ran_out(const RunState *before, const RunState *after)
{
    for (int i = 0; i < DEVICES_MAX; i++)
        if (before->race.devices.timers[i] == 1 && after->race.devices.timers[i] == 0)
            return true;
    return false;
}

static bool team_rope_wrapped(const RunState *before, const RunState *after)
{
    return after->race.team_ropes[0].wrap_count > before->race.team_ropes[0].wrap_count;
}

static bool tugged(const RunState *before, const RunState *after)
{
    return !before->race.racers[2].tugged && after->race.racers[2].tugged;
}

static const Event team_events[EVENTS_MAX] = {
    {"hooks", hooked},
    {"wraps", wrapped},
    {"team rope wraps", team_rope_wrapped},
    {"tugs", tugged},
    {"presses and shuttings", device_came},
    {"holds", hold_ran_out},
};

/* `index` is a place in the list of playroom_with_devices. */
static bool turned(const RunState *before, const RunState *after, int index, bool active)
{
    return device_is_active(&before->race.devices, index) != active &&
           device_is_active(&after->race.devices, index) == active;
}

static bool crumbled(const RunState *before, const RunState *after)
{
    return turned(before, after, 1, false);
}

static bool sprang(const RunState *before, const RunState *after)
{
    return turned(before, after, 3, true);
}

static bool boosted(const RunState *before, const RunState *after)
{
    return turned(before, after, 4, true);
}

static bool switched(const RunState *before, const RunState *after)
{
    return turned(before, after, 6, true);
}

static bool passed_portal(const RunState *before, const RunState *after)
{
    return after->race.passages[0] > before->race.passages[0];
}

static const Event device_events[EVENTS_MAX] = {
    {"crumbles", crumbled}, {"springs", sprang},        {"boosts", boosted},
    {"switches", switched}, {"portals", passed_portal},
};

static bool hooked_moving_part(const RunState *before, const RunState *after)
{
    return before->race.racers[0].rope.part == 0 && after->race.racers[0].rope.part != 0;
}

static bool boarded(const RunState *before, const RunState *after)
{
    return landed(before, after) && after->race.racers[0].contacts.carry.y != 0;
}

static const Event moving_events[EVENTS_MAX] = {
    {"hooks in moving parts", hooked_moving_part},
    {"boardings", boarded},
    {"wraps", wrapped},
    {"presses", device_came},
};

static bool struck(const RunState *before, const RunState *after)
{
    return after->crane.strikes > before->crane.strikes;
}

static bool blown(const RunState *before, const RunState *after)
{
    return before->crane.wind == 0 && after->crane.wind != 0;
}

static const Event crane_events[EVENTS_MAX] = {
    {"strikes", struck}, {"seats", staged}, {"winds", blown}};

static bool touched(const RunState *before, const RunState *after, CraneTouch touch)
{
    return struck(before, after) && after->crane.last_touch == touch;
}

static bool struck_side(const RunState *before, const RunState *after)
{
    return touched(before, after, TOUCH_SIDE);
}

static bool trespassed(const RunState *before, const RunState *after)
{
    return touched(before, after, TOUCH_KEEP_OUT);
}

static bool came_to_rest(const RunState *before, const RunState *after)
{
    return !before->crane.resting && after->crane.resting;
}

static const Event task_events[EVENTS_MAX] = {
    {"sides", struck_side}, {"trespasses", trespassed}, {"rests", came_to_rest}, {"seats", staged}};

static Level gusty_quay(Kit kit, uint64_t seed)
{
    Level level = level_for_kit(kit, RULESET_1);
    level_tune(&level, "wind_seed", (double)seed);
    level_tune(&level, "wind_lull", 0.3);
    return level;
}

static bool buffered(const RunState *before, const RunState *after)
{
    return before->crane.trolley_x < BOOM_MAX_X && after->crane.trolley_x == BOOM_MAX_X;
}

static bool lifted(const RunState *before, const RunState *after)
{
    return before->crane.resting && !after->crane.resting;
}

static const Event force_events[EVENTS_MAX] = {
    {"strikes", struck}, {"end stops", buffered}, {"lifts", lifted}};

static Level forced_quay(Kit kit, uint64_t seed)
{
    Level level = gusty_quay(kit, seed);
    level_tune(&level, "force_drive", 1);
    level_tune(&level, "gravity", 9.81);
    level_tune(&level, "trolley_drag", 2);
    level.task.calm_boxes = 0;
    return level;
}

static Level fast_yard(Kit kit, uint64_t seed)
{
    Level level = yard_create(kit, seed);
    level_tune(&level, "speed_cap", 200);
    level_tune(&level, "run_speed", 70);
    level_tune(&level, "reel_speed", 25);
    level_tune(&level, "release_boost", 2);
    return level;
}

/* With what no preset switches on. */
static Level odd_yard(Kit kit, uint64_t seed)
{
    Level level = yard_create(kit, seed);
    level_tune(&level, "wrap", 1);
    level_tune(&level, "jump_first", 1);
    level_tune(&level, "swing_gain", 1.002);
    return level;
}

typedef struct {
    const char *name;
    Level (*create)(Kit kit, uint64_t seed);
    Kit kit;
    const Event *events;
    uint64_t seed, pinned;
} Trial;

static const Trial trials[] = {
    {"classic-1", yard_create, KIT_CLASSIC, race_events, 1, 0x638f9e04b529d90f},
    {"classic-2", yard_create, KIT_CLASSIC, race_events, 2, 0x714526f5c8bfc6f9},
    {"classic-3", yard_create, KIT_CLASSIC, race_events, 3, 0x1309ea5a6e682503},
    {"classic-fast", fast_yard, KIT_CLASSIC, race_events, 4, 0x737d25d24295c1aa},
    {"tendril", yard_create, KIT_TENDRIL, tendril_events, 6, 0x2b9ad5331fb973f5},
    {"tendril-odd", odd_yard, KIT_TENDRIL, tongue_events, 7, 0x5f45bb9aa6397165},
    {"tongue", yard_create, KIT_TONGUE, tongue_events, 8, 0x20db25bc9fa8eb9c},
    {"classic-props", playroom_create, KIT_CLASSIC, prop_events, 9, 0x90bd5cefeabb7c39},
    {"tendril-props", playroom_create, KIT_TENDRIL, prop_events, 10, 0x3adb8ab52199fb03},
    {"tongue-props", playroom_create, KIT_TONGUE, prop_events, 11, 0x5e172d21edf1399c},
    {"team-doors", playroom_with_doors, KIT_TONGUE, team_events, 12, 0xfe0ebd263b99705f},
    {"team-devices", playroom_with_devices, KIT_TONGUE, device_events, 21, 0x235e5809a9d65a86},
    {"moving", playroom_with_moving_parts, KIT_TENDRIL, moving_events, 21, 0xcc4ed52391bbefa5},
    {"team-moving", playroom_with_moving_parts_for_two, KIT_TONGUE, moving_events, 22,
     0x7ca083df3203a295},
    {"crane", gusty_quay, KIT_CRANE, crane_events, 5, 0x76b6a8a65218fee1},
    {"crane-task", wharf_create, KIT_CRANE, task_events, 5, 0x5c0718e7a3789440},
    {"crane-force", forced_quay, KIT_CRANE, force_events, 13, 0x507f35da36770dce},
};

typedef struct {
    uint64_t hash;
    uint32_t failed_rollbacks;
    uint32_t counts[EVENTS_MAX];
} Outcome;

/* Steps `state`, and returns whether a copy restored from its saved bytes steps the same way. */
static bool step_twice(RunState *state, RunInput input, const Level *level)
{
    uint8_t saved[2 * sizeof *state];
    const size_t size = game_save(state, level, false, saved, sizeof saved);
    game_step(state, input, level);
    RunState restored;
    if (!game_load(&restored, level, false, saved, size))
        return false;
    game_step(&restored, input, level);
    return game_hash(&restored, level) == game_hash(state, level);
}

/* Random input alone would seat no box. So the crane's inputs are a recording, of a pilot whom
 * random input interrupts: for each tick, a signed byte for the trolley and one for the hoist. */
static Input recorded_crane_input(int tick)
{
    static int8_t axes[TICKS][2];
    if (tick == 0) {
        const char *path = FIXTURES "/crane-pinned.inputs";
        FILE *file = fopen(path, "rb");
        if (!file || fread(axes, sizeof axes, 1, file) != 1) {
            fprintf(stderr, "%s: cannot read %d ticks of input\n", path, TICKS);
            exit(EXIT_FAILURE);
        }
        fclose(file);
    }
    return (Input){.move = axes[tick][0], .reel = axes[tick][1]};
}

static Input next_input(const RunState *state, const Level *level, Masher *masher, int tick)
{
    if (kit_game(level->kit) != GAME_CRANE)
        return masher_next(masher);
    return level->task.drawn ? wharf_input(&state->crane, level, masher)
                             : recorded_crane_input(tick);
}

static Outcome play(const Trial *trial)
{
    Level level = trial->create(trial->kit, trial->seed);
    Masher mashers[SEATS_MAX];
    for (uint64_t seat = 0; seat < SEATS_MAX; seat++)
        mashers[seat] = masher_create(trial->seed + 1000 * seat);
    Outcome outcome = {0};
    RunState state;
    game_start(&state, &level);
    for (int tick = 0; tick < TICKS; tick++) {
        const RunState before = state;
        RunInput input = {0};
        for (int seat = 0; seat < level_seats(&level); seat++)
            input.seats[seat] = next_input(&state, &level, &mashers[seat], tick);
        outcome.failed_rollbacks += !step_twice(&state, input, &level);
        outcome.hash = hash_mix(outcome.hash, game_hash(&state, &level));
        for (int i = 0; trial->events[i].name; i++)
            outcome.counts[i] += trial->events[i].happened(&before, &state);
        if (state.progress.finished)
            game_start(&state, &level);
    }
    level_destroy(&level);
    return outcome;
}

static void print_outcome(const Trial *trial, const Outcome *outcome)
{
    printf("%-14s 0x%016" PRIx64, trial->name, outcome->hash);
    for (int i = 0; trial->events[i].name; i++)
        printf(", %" PRIu32 " %s", outcome->counts[i], trial->events[i].name);
    putchar('\n');
}

/* Returns the number of faults, having named each. */
static int judge(const Trial *trial, const Outcome *outcome)
{
    int faults = 0;
    if (outcome->hash != trial->pinned) {
        fprintf(stderr, "%s: the hash is 0x%016" PRIx64 ", but 0x%016" PRIx64 " is pinned\n",
                trial->name, outcome->hash, trial->pinned);
        faults++;
    }
    if (outcome->failed_rollbacks > 0) {
        fprintf(stderr, "%s: %" PRIu32 " ticks differ after a rollback: is a field not saved?\n",
                trial->name, outcome->failed_rollbacks);
        faults++;
    }
    for (int i = 0; trial->events[i].name; i++) {
        if (outcome->counts[i] < EVENT_MINIMUM) {
            fprintf(stderr, "%s: too few %s to prove much\n", trial->name, trial->events[i].name);
            faults++;
        }
    }
    return faults;
}

int main(int argc, char **argv)
{
    const bool print = argc == 2 && strcmp(argv[1], "--print") == 0;
    if (argc > 1 && !print) {
        fputs("usage: determinism [--print]\n", stderr);
        return EXIT_USAGE;
    }
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        const Outcome outcome = play(&trials[i]);
        if (print)
            print_outcome(&trials[i], &outcome);
        else
            faults += judge(&trials[i], &outcome);
    }
    if (faults > 0)
        return EXIT_FAILURE;
    if (!print)
        printf("%zu runs of %d ticks match their pinned hashes\n", COUNT_OF(trials), TICKS);
    return EXIT_SUCCESS;
}
