#include "shared/sim/race/device_stepper.h"

/* A body that only leans on a door's place does not keep it open. */
static const double leaning_depth = 0.01;

Vec2 *body_velocity(const Body *body, Race *race)
{
    if (body->id >= FIRST_RACER_BODY)
        return &race->racers[body->id - FIRST_RACER_BODY].body.vel;
    race->props.resting &= ~(1U << body->id);
    return &race->props.bodies[body->id].vel;
}

bool body_has_met(const Body *body, const Device *device)
{
    const double reach = body->radius + RESTING_GAP;
    const Bounds area = bounds_of_path(body->from, body->pos, reach);
    if (!bounds_overlap(area, device->bounds))
        return false;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(&device->geometry, ROLES_ALL, area, &cursor));)
        if (path_touches(shape, body->from, body->pos, reach))
            return true;
    return false;
}

bool device_is_obstructed(const Device *device, const Surroundings *around)
{
    for (int i = 0; i < around->body_count; i++)
        if (device_touches(device, around->bodies[i].pos, around->bodies[i].radius - leaning_depth))
            return true;
    return false;
}

DeviceState device_flash(DeviceState state, bool used)
{
    if (used)
        state.timer = DEVICE_FLASH_TICKS;
    else if (state.timer > 0)
        state.timer--;
    state.active = state.timer > 0;
    return state;
}
