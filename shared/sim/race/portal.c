#include "shared/sim/race/portal.h"

#include "shared/sim/race/team_rope.h"

/* Between the racers of a team as they come out. */
static const double file_spacing = 2 * RACER_RADIUS + RESTING_GAP;

static bool has_direction(const Device *portal)
{
    return portal->parameters[PARAMETER_DIRECTION] != 0;
}

/* A direction is the way that a portal faces. What goes straight into one comes straight out. */
static Vec2 turned(Vec2 vel, const Device *entry, const Device *exit)
{
    if (!has_direction(exit))
        return vel;
    if (!has_direction(entry))
        return vec_scale(device_direction(exit), vec_length(vel));
    const Vec2 facing = device_direction(entry);
    return vec_rotate(vec_rotate(vel, (Vec2){-facing.x, facing.y}), device_direction(exit));
}

static bool began_in(const Body *body, const Device *portal)
{
    return device_touches(portal, body->from, body->radius + RESTING_GAP);
}

static bool is_tied(const Body *body, const Props *props)
{
    for (int i = 0; i < props->tie_count && body->id < NO_BODY; i++)
        if (tie_ends(&props->ties[i]) >> body->id & 1)
            return true;
    return false;
}

/* No hook reaches through a portal. */
static void put_body(Body *body, Vec2 pos, Vec2 vel, Surroundings *around)
{
    Race *race = around->race;
    for (Racer *holder = race->racers; holder < race->racers + level_seats(around->level); holder++)
        if (holder->rope.held == body->id)
            racer_lose_rope(holder);
    body->pos = body->from = pos;
    *body_velocity(body, race) = vec_limit(vel, around->level->tuning.speed_cap);
    if (body->id < NO_BODY) {
        race->props.bodies[body->id].pos = pos;
        return;
    }
    Racer *racer = &race->racers[body->id - FIRST_RACER_BODY];
    if (racer->body.attached)
        racer_lose_rope(racer);
    racer->down_y += racer->down ? pos.y - racer->body.pos.y : 0;
    racer->body.pos = pos;
    racer_take_off(racer);
    race->passages[body->id - FIRST_RACER_BODY]++;
}

/* The step from each racer to the next: a line along which all fit, or else none. */
static Vec2 file_step(Vec2 centre, Vec2 vel, int seats, const Geometry *geometry)
{
    const Vec2 ways[] = {vec_unit(vel), {copysign(1, vel.x), 0}, {-copysign(1, vel.x), 0}, {0, 1}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        const Cast line = {centre, ways[i], (seats - 1) * file_spacing, RACER_RADIUS - RESTING_GAP};
        if (!geometry_cast(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, &line).shape)
            return vec_scale(ways[i], file_spacing);
    }
    return (Vec2){0, 0};
}

static void put_team(Vec2 centre, Vec2 vel, const Geometry *geometry, Surroundings *around)
{
    const int seats = level_seats(around->level);
    const Vec2 step = file_step(centre, vel, seats, geometry);
    for (int seat = 0; seat < seats; seat++)
        put_body(&around->bodies[seat], vec_along(centre, step, seat), vel, around);
    team_ropes_start(around->race, around->level);
}

static bool team_began_in(const Device *portal, const Surroundings *around)
{
    for (int seat = 0; seat < level_seats(around->level); seat++)
        if (began_in(&around->bodies[seat], portal))
            return true;
    return false;
}

/* Nothing passes while a solid blocks the way out. */
static bool pass(Body *body, const Device *entry, Surroundings *around)
{
    const bool roped = body->id >= FIRST_RACER_BODY && team_rope_count(around->level) > 0;
    if (roped ? team_began_in(entry, around) : began_in(body, entry))
        return false;
    const Device *exit = device_other_portal(&around->level->devices, entry);
    if (!exit || is_tied(body, &around->race->props))
        return false;
    const Geometry *geometry = &around->level->geometry;
    const Vec2 centre = bounds_centre(exit->bounds);
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, centre, body->radius - RESTING_GAP))
        return false;
    const Vec2 vel = turned(*body_velocity(body, around->race), entry, exit);
    if (roped)
        put_team(centre, vel, geometry, around);
    else
        put_body(body, centre, vel, around);
    return true;
}

void portals_step(Surroundings *around)
{
    const DeviceList *devices = &around->level->devices;
    DeviceStates *states = &around->race->devices;
    for (int i = 0; i < devices->count; i++) {
        const Device *portal = &devices->items[i];
        if (portal->kind != DEVICE_PORTAL)
            continue;
        bool used = false;
        for (Body *body = around->bodies; body < around->bodies + around->body_count; body++)
            used |= body_has_met(body, portal) && pass(body, portal, around);
        const DeviceState state = device_flash((DeviceState){.timer = states->timers[i]}, used);
        states->timers[i] = state.timer;
        states->active = (states->active & ~((DeviceSet)1 << i)) | (DeviceSet)state.active << i;
    }
}

void portals_serialize(Race *race, const Level *level, StateStream *stream)
{
    if (devices_include(&level->devices, DEVICE_PORTAL))
        for (int seat = 0; seat < level_seats(level); seat++)
            stream_count(stream, &race->passages[seat], UINT32_MAX);
}
