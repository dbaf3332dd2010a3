#include "shared/bot/door_duty.h"

#include <stddef.h>

/* Doors and plates count within these distances of a racer. */
static const double notice_across = 10, notice_height = 2;

typedef struct {
    const Device *door;
    double way; /* through it: -1 or 1 */
} Passage;

static bool is_near(const Device *device, const Racer *racer)
{
    const Vec2 pos = racer->body.pos;
    return fabs(bounds_centre(device->bounds).x - pos.x) < notice_across &&
           pos.y > device->bounds.min.y - notice_height &&
           pos.y < device->bounds.max.y + 2 * notice_height;
}

/* Negative before the door's far face. */
static double beyond(Passage passage, Vec2 point)
{
    const Bounds bounds = passage.door->bounds;
    return passage.way > 0 ? point.x - bounds.max.x : bounds.min.x - point.x;
}

static bool is_through(Passage passage, const Racer *racer)
{
    return beyond(passage, racer->body.pos) > RACER_RADIUS;
}

/* One of the door's plates on that side of it, and near the racer. NULL if there is none. */
static const Device *find_plate(const Level *level, Passage passage, bool far_side,
                                const Racer *racer)
{
    for (int i = 0; i < level->devices.count; i++) {
        const Device *plate = &level->devices.items[i];
        if (plate->kind == DEVICE_PLATE && plate->channel == passage.door->channel &&
            (beyond(passage, bounds_centre(plate->bounds)) > 0) == far_side &&
            is_near(plate, racer))
            return plate;
    }
    return NULL;
}

static bool is_pressed(const Race *race, const Level *level, const Device *plate)
{
    return plate && device_is_active(&race->devices, (int)(plate - level->devices.items));
}

static bool duty_at(Passage passage, const Race *race, const Level *level, const Racer *bot,
                    const Racer *leader, double *x)
{
    const Device *near = find_plate(level, passage, false, bot);
    const Device *far = find_plate(level, passage, true, leader);
    const Device *plate = NULL;
    if (!is_through(passage, leader)) {
        const bool leader_holds = near && device_touches(near, leader->body.pos, RACER_RADIUS) &&
                                  racer_holds_on(leader, level);
        plate = far && (leader_holds || is_through(passage, bot)) ? far : near;
    } else if (is_through(passage, bot)) {
        return false;
    } else if (far && !is_pressed(race, level, far) && device_hold_ticks(passage.door) == 0) {
        plate = near;
    } else {
        *x = bot->body.pos.x + passage.way * (2 - beyond(passage, bot->body.pos));
        return true;
    }
    if (plate)
        *x = bounds_centre(plate->bounds).x;
    return plate != NULL;
}

bool door_duty_find(const Race *race, const Level *level, const Racer *bot, const Racer *leader,
                    Vec2 goal, double *x)
{
    for (int i = 0; i < level->devices.count; i++) {
        const Device *door = &level->devices.items[i];
        const Passage passage = {door, copysign(1, goal.x - bounds_centre(door->bounds).x)};
        if (door->kind == DEVICE_DOOR && door->parameters[PARAMETER_INVERTED] == 0 &&
            is_near(door, leader) && duty_at(passage, race, level, bot, leader, x))
            return true;
    }
    return false;
}
