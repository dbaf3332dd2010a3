#include "shared/course/state_size.h"

#include "shared/sim/game.h"
#include "shared/sim/race/race.h"

/* Every list is full, and every count is at its longest. */
static void fill(Race *race, const Level *level)
{
    race->progress = (Progress){.ticks = UINT32_MAX,
                                .time_ms = UINT32_MAX,
                                .split_ms = UINT32_MAX,
                                .stage = level->geometry.checkpoint_count};
    race->respawns = UINT32_MAX;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        race->racers[seat] = (Racer){.rope = {.wrap_count = WRAPS_MAX, .held = NO_BODY},
                                     .shotgun = {.cooldown = UINT32_MAX, .dash_left = UINT32_MAX},
                                     .stage = race->progress.stage,
                                     .down = true};
        race->passages[seat] = UINT32_MAX;
    }
    for (int i = 0; i < SEATS_MAX - 1; i++)
        race->team_ropes[i].wrap_count = WRAPS_MAX;
    race->props.resting = (1U << level->layout.prop_count) - 1;
    race->props.tie_count = TIES_MAX;
    for (int i = 0; i < TIES_MAX; i++)
        race->props.ties[i] = (Tie){.to = NO_PROP, .length = 1};
    for (int i = 0; i < level->devices.count; i++) {
        race->devices.active |= (DeviceSet)1 << i;
        race->devices.timers[i] = device_longest_timer(&level->devices.items[i]);
    }
    for (int clock = 0; clock <= DRIVES_MAX; clock++)
        race->clocks.ticks[clock] = UINT32_MAX;
}

bool state_size_check(const Level *level, Error *error)
{
    /* All else fits at its limits. */
    if (level->devices.count == 0 && level->moving.count == 0)
        return true;
    RunState state;
    game_start(&state, level);
    fill(&state.race, level);
    const size_t size = game_save(&state, level, false, NULL, SIZE_MAX);
    const size_t limit = level_seats(level) > 1 ? TEAM_STATE_BYTES_MAX : SOLO_STATE_BYTES_MAX;
    return size <= limit ||
           error_set(error,
                     "a run's state could take %zu bytes, and the limit is %zu: remove some props, "
                     "which take 32 each, or devices with a timer",
                     size, limit);
}
