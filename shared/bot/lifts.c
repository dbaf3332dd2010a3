#include "shared/bot/lifts.h"

#include "shared/bot/footing.h"
#include "shared/sim/race/area_devices.h"
#include "shared/sim/race/hook.h"

/* How far a racer can steer aside on the way up, or coasts beyond an updraught. */
static const double leeway = 3;

bool level_has_lifts(const Level *level)
{
    const DeviceList *devices = &level->devices;
    for (const Device *each = devices->items; each < devices->items + devices->count; each++)
        if (each->kind == DEVICE_ZONE ||
            (each->kind != DEVICE_PORTAL && device_direction(each).y > 0))
            return true;
    return false;
}

static bool is_in_throw(const Device *launcher, double gravity, Vec2 pos)
{
    const Vec2 vel = vec_scale(device_direction(launcher), launcher->parameters[PARAMETER_SPEED]);
    const Bounds pad = launcher->bounds;
    const double height = max_real(pos.y - pad.max.y - RACER_RADIUS, 0);
    const double left = vel.y * vel.y - 2 * gravity * height;
    if (vel.y <= 0 || left < 0 || pos.y < pad.min.y)
        return false;
    const double x = pos.x - vel.x * 2 * height / (vel.y + sqrt(left));
    const double spread = min_real(height, leeway) + RACER_RADIUS;
    return x > pad.min.x - spread && x < pad.max.x + spread;
}

static bool is_lifted(const Level *level, const Tuning *tuning, Vec2 pos)
{
    const DeviceList *devices = &level->devices;
    const double gravity = tuning->grappler.gravity;
    for (const Device *each = devices->items; each < devices->items + devices->count; each++)
        if ((each->kind == DEVICE_SPRING || each->kind == DEVICE_BOOSTER) &&
            is_in_throw(each, gravity, pos))
            return true;
    return winds_sum(devices, pos).y >= gravity / 2 ||
           winds_sum(devices, (Vec2){pos.x, pos.y - leeway}).y > gravity;
}

static bool is_within_a_jump(const Level *level, const Tuning *tuning, Vec2 pos)
{
    const Cast down = {pos, {0, -1}, footing_jump_height(tuning) + RACER_RADIUS, 0};
    const DeviceList *devices = &level->devices;
    for (const Device *each = devices->items; each < devices->items + devices->count; each++)
        if (device_kinds[each->kind].tangible &&
            geometry_cast(&each->geometry, ROLES_BLOCKING, &down).shape)
            return true;
    return geometry_cast(&level->geometry, ROLES_BLOCKING, &down).shape;
}

static bool is_below_a_hold(const Level *level, const Tuning *tuning, Vec2 pos)
{
    const double range = hook_reach(tuning);
    const bool takes_solids = tuning->hook_solids != 0 || tuning->wall_grip != 0;
    Bounds above = bounds_around(pos, range);
    above.min.y = pos.y - leeway;
    uint32_t cursor = 0;
    return geometry_next(&level->geometry, (Roles)(1 << ROLE_ANCHOR | takes_solids << ROLE_SOLID),
                         above, &cursor);
}

bool can_rise_at(const Level *level, Vec2 pos)
{
    Tuning tuning = level->tuning;
    zones_tune(&tuning, &level->devices, pos);
    return is_below_a_hold(level, &tuning, pos) || is_lifted(level, &tuning, pos) ||
           is_within_a_jump(level, &tuning, pos);
}
