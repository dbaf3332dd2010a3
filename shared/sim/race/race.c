#include "shared/sim/race/race.h"

#include "shared/sim/race/area_devices.h"
#include "shared/sim/race/body_solver.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/race/device_step.h"
#include "shared/sim/race/portal.h"
#include "shared/sim/race/racer.h"
#include "shared/sim/race/rope_physics.h"
#include "shared/sim/race/team_rope.h"
#include "shared/sim/race/triggers.h"
#include "shared/sim/race/wall_grip.h"
#include "shared/sim/ticks.h"

static void place_at_spawn(Race *race, const Level *level)
{
    for (int seat = 0; seat < level_seats(level); seat++) {
        racer_place(&race->racers[seat]);
        race->racers[seat].stage = race->progress.stage;
    }
    team_ropes_start(race, level);
    props_start(&race->props, &level->layout);
    devices_start(race, level);
}

void race_start(Race *race, const Level *level)
{
    *race = (Race){0};
    for (int seat = 0; seat < level_seats(level); seat++)
        race->racers[seat].spawn = seat_start(level, seat);
    place_at_spawn(race, level);
}

/* The level as the run has it in this tick. */
typedef struct {
    PosedLevel level;
    PosedParts parts;
} Posed;

static const Level *pose(Posed *posed, const Race *race, const Level *level)
{
    level = devices_pose(&posed->level, &race->devices, level);
    if (level->moving.count == 0)
        return level;
    return carrying_pose(&posed->parts, &posed->level, race, level,
                         carrying_parts_in_play(race, level));
}

/* `level` is the one that `posed` gave. */
static void respawn(Race *race, const Level *level, Posed *posed)
{
    race->respawns++;
    place_at_spawn(race, level);
    carrying_respawn(race);
    pose(posed, race, level);
}

static void take_inputs(Race *race, RunInput *input, const Level *level, Posed *posed,
                        AreaEffects *areas, Substep *substep)
{
    bool wants_respawn = false;
    for (int seat = 0; seat < level_seats(level); seat++) {
        const Racer *racer = &race->racers[seat];
        Input *own = &input->seats[seat];
        wants_respawn |= (own->buttons & ~racer->buttons & BUTTON_RESPAWN) != 0;
        if (racer->down)
            *own = (Input){.buttons = own->buttons & BUTTON_RESPAWN};
    }
    if (wants_respawn)
        respawn(race, level, posed);
    area_effects_find(areas, race, level);
    for (int seat = 0; seat < level_seats(level); seat++) {
        Racer *racer = &race->racers[seat];
        const Level *here = areas->levels[seat];
        racer_take_input(race, seat, input->seats[seat], here);
        racer_gather_shapes(racer, seat, level, substep);
        wall_grip_update(racer, input->seats[seat], &here->tuning, &substep->nearby[seat]);
        racer->body.vel = vec_limit(racer->body.vel, level->tuning.speed_cap);
    }
    team_ropes_gather_shapes(race, level, substep);
}

static void move_racer(Race *race, int seat, Input input, const Level *level, uint32_t count,
                       Substep *substep)
{
    Racer *racer = &race->racers[seat];
    if (racer->rope.part == 0) {
        racer_move(racer, input, level, &substep->nearby[seat]);
        return;
    }
    carrying_tow(race, seat, level, count, substep);
    racer_move_towed(racer, input, level, &substep->nearby[seat], substep->anchor_vel[seat]);
}

/* Each racer makes its own move, and then the bodies act on each other. */
static void move(Race *race, const RunInput *input, const Level *level, const AreaEffects *areas,
                 const AwakeProps *awake_props, uint32_t count, Substep *substep)
{
    const int seats = level_seats(level);
    if (areas->pushed)
        area_effects_push(areas, race);
    for (int seat = 0; seat < seats; seat++) {
        substep->before[seat] = race->racers[seat].body;
        move_racer(race, seat, input->seats[seat], areas->levels[seat], count, substep);
    }
    if (seats > 1)
        team_ropes_reel(race, input, level, substep);
    if (seats > 1 || awake_props->awake_count > 0)
        body_solver_run(race, level, awake_props, substep);
    for (int seat = 0; seat < seats && level->moving.count > 0; seat++)
        carrying_slip(&race->racers[seat], &areas->levels[seat]->tuning, &substep->nearby[seat]);
    for (int seat = 0; seat < seats; seat++)
        rope_physics_settle(&race->racers[seat], &substep->before[seat],
                            &areas->levels[seat]->tuning);
    if (seats > 1)
        team_ropes_settle(race, level, substep);
    for (int seat = 0; seat < seats; seat++)
        racer_settle(&race->racers[seat], substep->before[seat].pos, &level->tuning,
                     &substep->by_hook_rope[seat]);
}

/* All that is left of `move` when only one racer moves, as is usual. */
static void move_alone(Racer *racer, Input input, const Level *here, const Level *level,
                       Substep *substep)
{
    substep->before[0] = racer->body;
    racer_move(racer, input, here, &substep->nearby[0]);
    rope_physics_settle(racer, &substep->before[0], &here->tuning);
    racer_settle(racer, substep->before[0].pos, &level->tuning, &substep->by_hook_rope[0]);
}

static bool is_alone(const Level *level, const AreaEffects *areas, const AwakeProps *awake_props)
{
    return level_seats(level) == 1 && level->moving.count == 0 && !areas->pushed &&
           awake_props->awake_count == 0;
}

void race_step(Race *race, RunInput input, const Level *level)
{
    Progress *progress = &race->progress;
    if (progress->finished)
        return;
    Substep substep;
    Posed posed;
    level = pose(&posed, race, level);
    TickStart start;
    devices_note_start(&start, race, level);
    AreaEffects areas;
    take_inputs(race, &input, level, &posed, &areas, &substep);
    AwakeProps awake_props;
    props_gather_awake(&awake_props, race, level);
    for (uint32_t count = 1; count <= SUBSTEPS && !progress->finished; count++) {
        progress->time_ms = substeps_to_ms((uint64_t)progress->ticks * SUBSTEPS + count);
        if (level->moving.count > 0)
            carrying_advance(&posed.parts, race, level, count);
        if (is_alone(level, &areas, &awake_props))
            move_alone(&race->racers[0], input.seats[0], areas.levels[0], level, &substep);
        else
            move(race, &input, level, &areas, &awake_props, count, &substep);
        if (!triggers_meet(race, level, &substep)) {
            respawn(race, level, &posed);
            if (level->moving.count > 0)
                carrying_advance(&posed.parts, race, level, count);
            area_effects_find(&areas, race, level);
            for (int seat = 0; seat < level_seats(level); seat++)
                racer_gather_shapes(&race->racers[seat], seat, level, &substep);
            team_ropes_gather_shapes(race, level, &substep);
            props_gather_awake(&awake_props, race, level);
        }
    }
    if (level->moving.count > 0)
        carrying_step_clocks(race, level);
    devices_step(race, level, &start);
    progress->ticks++;
}

void race_serialize(Race *race, const Level *level, StateStream *stream)
{
    for (int seat = 0; seat < level_seats(level); seat++)
        racer_serialize_body(race, seat, level, stream);
    props_serialize(&race->props, &level->layout, stream);
    for (int seat = 0; seat < level_seats(level); seat++)
        racer_serialize_abilities(&race->racers[seat], level, stream);
    team_ropes_serialize(race, level, stream);
    devices_serialize(&race->devices, &level->devices, stream);
    portals_serialize(race, level, stream);
    carrying_serialize(race, level, stream);
}
