#include "shared/bot/featured_move.h"

#include <string.h>

/* It borrows the geometry of the level that it was made from, and points into itself. */
typedef struct {
    Level level;
    Device devices[DEVICES_MAX];
    MovingPart parts[MOVING_PARTS_MAX];
    uint8_t forbidden; /* buttons */
} ReducedLevel;

static bool is_named(const Device *device, const char *name)
{
    return strcmp(device_kinds[device->kind].name, name) == 0;
}

static bool remove_devices(ReducedLevel *reduced, const char *move)
{
    const DeviceList all = reduced->level.devices;
    /* A door is turned off by leaving it shut. */
    const bool doors = strcmp(move, "door") == 0;
    uint8_t count = 0;
    for (const Device *device = all.items; device < all.items + all.count; device++)
        if (doors ? !is_named(device, "plate") && !is_named(device, "switch")
                  : !is_named(device, move))
            reduced->devices[count++] = *device;
    reduced->level.devices.items = reduced->devices;
    reduced->level.devices.count = count;
    return count < all.count;
}

static bool remove_moving_parts(ReducedLevel *reduced, bool with_path, bool with_spin)
{
    const MovingParts all = reduced->level.moving;
    uint8_t count = 0;
    for (int i = 0; i < all.count; i++) {
        const PartMotion *motion = &all.items[i].motion;
        if (!(with_path && motion->point_count > 0) && !(with_spin && motion->spin != 0))
            reduced->parts[count++] = all.items[i];
    }
    reduced->level.moving.items = reduced->parts;
    reduced->level.moving.count = count;
    return count < all.count;
}

bool featured_move_makes_puzzle(const char *move)
{
    return strcmp(move, "tie") == 0;
}

static bool reduce(ReducedLevel *reduced, const Level *level, const char *move)
{
    reduced->level = *level;
    reduced->forbidden = 0;
    if (strcmp(move, "hook") == 0) {
        reduced->forbidden = BUTTON_GRAPPLE;
        return true;
    }
    if (strcmp(move, "tie") == 0) {
        reduced->forbidden = BUTTON_TIE;
        return level->layout.prop_count > 0;
    }
    if (strcmp(move, "props") == 0) {
        reduced->level.layout = (PropLayout){0};
        return level->layout.prop_count > 0;
    }
    const bool path = strcmp(move, "path") == 0, spin = strcmp(move, "spin") == 0;
    if (path || spin || strcmp(move, "mover") == 0)
        return remove_moving_parts(reduced, !spin, !path);
    const TuningKey *key = tuning_find(GAME_RACE, move);
    if (key)
        return key->whole && tuning_get(&level->tuning, key) != 0 &&
               tuning_set(&reduced->level.tuning, key, 0);
    return level->devices.count > 0 && remove_devices(reduced, move);
}

bool featured_move_search_without(const Level *level, const char *move, uint64_t steps,
                                  SolverWatch *watch, void *context, Route *route, Error *error)
{
    ReducedLevel reduced;
    if (!reduce(&reduced, level, move))
        return error_set(error,
                         "the course has no \"%s\" to turn off: set the property \"featured\" to "
                         "the class of one of its devices, a tuning switch that is on, hook, tie, "
                         "props, path, spin or mover",
                         move);
    *route = solver_search(&reduced.level, (SearchScope){.forbidden = reduced.forbidden}, steps,
                           watch, context);
    return true;
}

bool featured_move_is_spared_by(const Level *level, const char *move, const Route *route)
{
    ReducedLevel reduced;
    if (!reduce(&reduced, level, move))
        return false;
    RunState state;
    game_start(&state, &reduced.level);
    for (uint32_t tick = 0; tick < 2 * route->progress.ticks; tick++) {
        RunInput input = input_track_at(&route->track, tick);
        for (int seat = 0; seat < SEATS_MAX; seat++)
            input.seats[seat].buttons &= (uint8_t)~reduced.forbidden;
        game_step(&state, input, &reduced.level);
    }
    return state.progress.finished;
}
