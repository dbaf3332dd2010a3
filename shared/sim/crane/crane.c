#include "shared/sim/crane/crane.h"

#include "shared/sim/crane/contact.h"
#include "shared/sim/crane/force_drive.h"
#include "shared/sim/crane/wind.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

void crane_start(Crane *crane, const Level *level)
{
    const CraneTask *task = &level->task;
    *crane =
        (Crane){.trolley_x = clamp(task->boxes[0].start.base.x, task->boom.min_x, task->boom.max_x),
                .swing = {task->start_swing * DEGREE, 0, task->start_rope}};
}

/* The most speed at this tick's end that still lets the trolley brake within `room`. */
static double braking_limit(double room, double speed, double accel)
{
    const double half_step = accel * TICK_SECONDS / 2;
    const double left = max_real(room - speed * TICK_SECONDS / 2, 0);
    return sqrt(half_step * half_step + 2 * accel * left) - half_step;
}

static PendulumForces drive(Crane *crane, Input input, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const CraneTask *task = &level->task;
    const double accel = tuning->trolley_accel;
    const double speed = crane->trolley_v;
    const double wanted =
        clamp(approach(speed, axis_value(input.move) * tuning->trolley_speed, accel * TICK_SECONDS),
              -braking_limit(crane->trolley_x - task->boom.min_x, -speed, accel),
              braking_limit(task->boom.max_x - crane->trolley_x, speed, accel));
    const double length = crane->swing.length;
    crane->hoist_v =
        clamp(approach(crane->hoist_v, axis_value(input.reel) * tuning->hoist_speed,
                       tuning->hoist_accel * TICK_SECONDS),
              (task->rope_min - length) * TICK_HZ, (task->rope_max - length) * TICK_HZ);
    crane->wind_ticks += crane->progress.stage >= task->calm_boxes;
    crane->wind = wind_in_task(level, crane->wind_ticks);
    return (PendulumForces){tuning->gravity, tuning->damping, (wanted - speed) * TICK_HZ,
                            crane->wind, crane->hoist_v};
}

static void substep(Crane *crane, PendulumForces *forces, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const CraneTask *task = &level->task;
    const double dt = SUBSTEP_SECONDS;
    const CranePosition before = {crane->trolley_x, crane->swing};
    crane->clock_substeps += crane->started;
    crane->trolley_x =
        clamp(crane->trolley_x + (crane->trolley_v + forces->trolley_a * dt / 2) * dt,
              task->boom.min_x, task->boom.max_x);
    crane->trolley_v += forces->trolley_a * dt;
    forces->pay_out = crane->hoist_v;
    if (crane->resting) {
        crane->swing.length += crane->hoist_v * dt;
        contact_rest(crane, &before, level);
    } else {
        pendulum_step(&crane->swing, forces, dt);
    }
    pendulum_stop(&crane->swing, tuning->swing_stop * DEGREE);
    contact_resolve(crane, &before, level);
}

static void substep_by_force(Crane *crane, double force, const Level *level)
{
    const CranePosition before = {crane->trolley_x, crane->swing};
    crane->clock_substeps += crane->started;
    force_drive_step(crane, force, level);
    const Crane unhindered = *crane;
    if (crane->resting) {
        crane->swing.length += crane->hoist_v * SUBSTEP_SECONDS;
        contact_rest(crane, &before, level);
    }
    contact_resolve(crane, &before, level);
    force_drive_react(crane, &unhindered, &level->tuning.crane);
}

void crane_step(Crane *crane, Input input, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    if (crane->progress.finished)
        return;
    crane->started |= input.move != 0 || input.reel != 0;
    const double speed = crane->trolley_v;
    const double hoist_speed = crane->hoist_v;
    PendulumForces forces = drive(crane, input, level);
    if (force_drive_is_on(level)) {
        force_drive_tug(crane, crane->hoist_v - hoist_speed, tuning);
        const double force = force_drive_motor(crane, axis_value(input.move), tuning);
        for (int i = 0; i < SUBSTEPS && !crane->progress.finished; i++)
            substep_by_force(crane, force, level);
    } else {
        for (int i = 0; i < SUBSTEPS && !crane->progress.finished; i++)
            substep(crane, &forces, level);
    }
    crane->trolley_a = (crane->trolley_v - speed) * TICK_HZ;
    crane->progress.time_ms = crane_clock(crane, tuning);
    crane->progress.ticks++;
}

static void landing_serialize(Landing *landing, StateStream *stream)
{
    stream_real(stream, &landing->offset);
    stream_real(stream, &landing->sideways);
    stream_real(stream, &landing->descent);
    stream_count(stream, &landing->time_ms, UINT32_MAX);
    stream_count(stream, &landing->strikes, UINT32_MAX);
    stream_bool(stream, &landing->scuffed);
}

void crane_serialize(Crane *crane, const Level *level, StateStream *stream)
{
    const CraneTask *task = &level->task;
    stream_real(stream, &crane->trolley_x);
    stream_real(stream, &crane->trolley_v);
    stream_real(stream, &crane->trolley_a);
    stream_real(stream, &crane->hoist_v);
    stream_real(stream, &crane->swing.theta);
    stream_real(stream, &crane->swing.omega);
    stream_real(stream, &crane->swing.length);
    stream_real(stream, &crane->wind);
    stream_bool(stream, &crane->started);
    stream_bool(stream, &crane->carrying);
    stream_bool(stream, &crane->in_contact);
    stream_bool(stream, &crane->struck);
    stream_bool(stream, &crane->resting);
    stream_count(stream, &crane->clock_substeps, UINT32_MAX);
    stream_count(stream, &crane->wind_ticks, UINT32_MAX);
    stream_count(stream, &crane->scuffs, UINT32_MAX);
    stream_count(stream, &crane->strikes, UINT32_MAX);
    stream_byte(stream, &crane->last_event, CRANE_EVENT_COUNT - 1);
    stream_count(stream, &crane->last_event_tick, UINT32_MAX);
    if (task->drawn) {
        stream_bool(stream, &crane->trespassing);
        stream_byte(stream, &crane->last_touch, TOUCH_COUNT - 1);
    }
    for (uint32_t box = 0; box < crane->progress.stage; box++)
        landing_serialize(&crane->landings[box], stream);
    /* A state may come from the network, so check the invariants that the step relies on. */
    stream->failed |= crane->swing.length < task->rope_min / 2 ||
                      crane->progress.finished != (crane->progress.stage == task->box_count);
}
