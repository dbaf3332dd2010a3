#include "client/cli/bot/observation.h"

#include "shared/base/memory.h"
#include "shared/sim/crane/instruments.h"
#include "shared/sim/crane/site.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/race/hook.h"
#include "shared/sim/trig.h"

#include <jansson.h>

static json_t *point_json(Vec2 point)
{
    return json_pack("[ff]", point.x, point.y);
}

static json_t *describe_racer(const RunState *state, int seat, const Level *level)
{
    const Racer *racer = &state->race.racers[seat];
    const Grappler *body = &racer->body;
    const HookTarget target = hook_target(&state->race, seat, (Input){0}, level);
    const uint32_t stage = level_seats(level) > 1 && racer->stage > state->progress.stage
                               ? racer->stage
                               : state->progress.stage;
    const uint32_t finish = level->geometry.checkpoint_count;
    const uint32_t gate = stage < finish ? stage : finish;
    const Vec2 goal = bounds_centre(level->geometry.gates[gate]);
    return json_pack(
        "{sf sf sf sf sb sb sf sf sf si si so? sf sf}", "x", body->pos.x, "y", body->pos.y, "vx",
        body->vel.x, "vy", body->vel.y, "grounded", racer_is_grounded(racer), "attached",
        body->attached, "anchor_x", body->anchor.x, "anchor_y", body->anchor.y, "rope_length",
        body->rope_length, "checkpoints", (int)gate, "respawns", (int)state->race.respawns, "hook",
        target.found ? point_json(target.point) : NULL, "goal_x", goal.x, "goal_y", goal.y);
}

static json_t *describe_member(const RunState *state, int seat, const Level *level)
{
    const Racer *racer = &state->race.racers[seat];
    json_t *object = describe_racer(state, seat, level);
    json_object_update_new(object, json_pack("{si sb sb sb}", "seat", seat, "braced",
                                             racer_is_braced(racer, level), "tugged", racer->tugged,
                                             "down", racer->down));
    return object;
}

static json_t *describe_device_states(const DeviceStates *states, const DeviceList *devices)
{
    json_t *list = json_array();
    for (int i = 0; i < devices->count; i++)
        json_array_append_new(list, json_pack("{sb sf}", "active", device_is_active(states, i),
                                              "timer", states->timers[i] * TICK_SECONDS));
    return list;
}

static json_t *observe_racer(const RunState *state, int seat, const Level *level)
{
    const int seats = level_seats(level);
    if (seats == 1)
        return describe_racer(state, 0, level);
    json_t *partners = json_array();
    json_t *ropes = json_array();
    for (int other = 0; other < seats; other++) {
        if (other != seat)
            json_array_append_new(partners, describe_member(state, other, level));
        if (other > 0)
            json_array_append_new(ropes, json_real(state->race.team_ropes[other - 1].length));
    }
    json_t *object = describe_member(state, seat, level);
    json_object_set_new(object, "partners", partners);
    json_object_set_new(object, "team_ropes", ropes);
    return object;
}

static json_t *describe_ship_pose(const ShipPose *ship)
{
    return json_pack("{sf sf sf sf}", "heave", ship->lift, "heave_rate", ship->rise, "roll",
                     trig_angle(ship->turn), "roll_rate", ship->spin);
}

static json_t *observe_crane(const CraneObservation *seen, const Level *level)
{
    const Crane *crane = &seen->crane;
    const Instruments dial = instruments_read(crane, level);
    const Vec2 load = crane_load(crane, level);
    return json_pack(
        "{sf sf sf sf sf sf sf sf sf sf sf si sb ss si si sf sf sf sf sb so*}", "trolley_x",
        crane->trolley_x, "trolley_v", crane->trolley_v, "rope_length", crane->swing.length,
        "hoist_v", crane->hoist_v, "theta", crane->swing.theta, "omega", crane->swing.omega, "wind",
        crane->wind, "load_x", load.x, "load_y", load.y, "rest", dial.rest, "amplitude",
        dial.amplitude, "seated", (int)crane->progress.stage, "carrying", crane->carrying, "event",
        crane_event_name(crane_event(crane)), "scuffs", (int)crane->scuffs, "strikes",
        (int)crane->strikes, "goal_x", seen->goal.x, "goal_y", seen->goal.y, "goal_vx",
        seen->goal_velocity.x, "goal_vy", seen->goal_velocity.y, "resting", crane->resting, "ship",
        ship_moves(&level->task.ship) ? describe_ship_pose(&seen->ship) : NULL);
}

static json_t *describe_corners(const Shape *shape)
{
    json_t *points = json_array();
    for (uint32_t corner = 0; corner < shape->corner_count; corner++)
        json_array_append_new(points, point_json(shape->corners[corner].pos));
    return points;
}

static json_t *describe_shapes(const Geometry *geometry)
{
    static const char *const role_names[ROLE_COUNT] = {"solid",  "slick",      "hazard",
                                                       "anchor", "checkpoint", "finish"};
    json_t *shapes = json_array();
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        const Shape *shape = &geometry->shapes[i];
        json_array_append_new(shapes, json_pack("{ss so}", "role", role_names[shape->role],
                                                "points", describe_corners(shape)));
    }
    return shapes;
}

static json_t *describe_devices(const DeviceList *devices)
{
    json_t *list = json_array();
    for (const Device *device = devices->items; device < devices->items + devices->count;
         device++) {
        const DeviceKindInfo *kind = &device_kinds[device->kind];
        json_t *object = json_pack("{ss si so}", "kind", kind->name, "channel", device->channel,
                                   "shapes", describe_shapes(&device->geometry));
        for (DeviceParameter i = 0; i < PARAMETER_COUNT; i++)
            if (kind->parameters >> i & 1)
                json_object_set_new(object, device_parameters[i].name,
                                    json_real(device->parameters[i]));
        for (int i = 0; i < device->settings.count; i++)
            json_object_set_new(object, device->settings.keys[i]->name,
                                json_real(device->settings.values[i]));
        json_array_append_new(list, object);
    }
    return list;
}

/* Their shapes as they are now. */
static json_t *describe_moving_parts(const Race *race, const Level *level)
{
    PosedLevel posed;
    PosedParts parts;
    Level bare = *level;
    bare.devices.count = 0;
    const Geometry *geometry = &carrying_pose(&parts, &posed, race, &bare, ~(PartSet)0)->geometry;
    return describe_shapes(
        &(Geometry){.shapes = parts.shapes, .shape_count = geometry->overlay_count});
}

static json_t *describe_place(BoxPlace place)
{
    return json_pack("{sf sf sb}", "x", place.base.x, "y", place.base.y, "aboard", place.aboard);
}

static json_t *describe_boxes(const CraneTask *task)
{
    json_t *boxes = json_array();
    for (const TaskBox *box = task->boxes; box < task->boxes + task->box_count; box++)
        json_array_append_new(boxes, json_pack("{sf sf so so}", "width", box->size.x, "height",
                                               box->size.y, "start", describe_place(box->start),
                                               "cell", describe_place(box->cell)));
    return boxes;
}

static json_t *describe_obstacles(SiteShapes shapes)
{
    json_t *list = json_array();
    for (const Shape *shape = shapes.items; shape < shapes.items + shapes.count; shape++)
        json_array_append_new(list, json_pack("{sb sb so}", "solid", shape->role != ROLE_KEEP_OUT,
                                              "aboard", shape->role == ROLE_ABOARD, "points",
                                              describe_corners(shape)));
    return list;
}

static json_t *describe_ship(const Ship *ship)
{
    return json_pack("{so sf sf sf sf}", "pivot", point_json(ship->pivot), "heave", ship->heave,
                     "heave_period", ship->heave_period, "roll", ship->roll * DEGREE, "roll_period",
                     ship->roll_period);
}

static json_t *describe_task(const Level *level)
{
    const CraneTask *task = &level->task;
    return json_pack("{s{sf sf sf} sf sf sf so so so*}", "boom", "y", task->boom.y, "min_x",
                     task->boom.min_x, "max_x", task->boom.max_x, "rope_min", task->rope_min,
                     "rope_max", task->rope_max, "spreader_width", task->spreader_width, "boxes",
                     describe_boxes(task), "obstacles", describe_obstacles(site_shapes(level)),
                     "ship", ship_moves(&task->ship) ? describe_ship(&task->ship) : NULL);
}

static json_t *describe_course(const Course *course)
{
    const Level *level = &course->level;
    json_t *tuning = json_object();
    for (const TuningKey *key = tuning_keys; key->name; key++)
        if (key->game == kit_game(level->kit))
            json_object_set_new(tuning, key->name, json_real(tuning_get(&level->tuning, key)));
    /* With the seed, a controller could work out the noise and take it away. */
    json_object_del(tuning, "noise_seed");
    const bool crane = kit_game(level->kit) == GAME_CRANE;
    json_t *devices = level->devices.count > 0 ? describe_devices(&level->devices) : NULL;
    return json_pack("{ss ss so so so* so*}", "name", course->name, "kit", kit_name(level->kit),
                     "tuning", tuning, "shapes",
                     crane ? json_array() : describe_shapes(&level->geometry), "devices", devices,
                     "task", crane ? describe_task(level) : NULL);
}

static json_t *observe(const RunState *state, int seat, const CraneSensors *sensors,
                       const Level *level)
{
    if (kit_game(level->kit) == GAME_RACE)
        return observe_racer(state, seat, level);
    const CraneObservation seen = sensors_observe(sensors, &state->crane, level);
    return observe_crane(&seen, level);
}

char *observation_line(const RunState *state, int seat, const CraneSensors *sensors,
                       const Course *course)
{
    const Progress *progress = &state->progress;
    json_t *object = json_pack("{sI sI sb}", "tick", (json_int_t)progress->ticks, "time_ms",
                               (json_int_t)progress->time_ms, "finished", progress->finished);
    json_object_update_new(object, observe(state, seat, sensors, &course->level));
    if (level_seats(&course->level) > 1)
        json_object_update_new(
            object, json_pack("{si si}", "seat", seat, "seats", level_seats(&course->level)));
    if (course->level.devices.count > 0)
        json_object_set_new(object, "devices",
                            describe_device_states(&state->race.devices, &course->level.devices));
    if (course->level.moving.count > 0 && kit_game(course->level.kit) == GAME_RACE)
        json_object_set_new(object, "moving", describe_moving_parts(&state->race, &course->level));
    if (progress->ticks == 0)
        json_object_set_new(object, "course", describe_course(course));

    const size_t size = json_dumpb(object, NULL, 0, 0);
    char *line = allocate(size + 2, 1);
    json_dumpb(object, line, size, 0);
    line[size] = '\n';
    json_decref(object);
    return line;
}
