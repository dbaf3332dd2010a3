/* One run of any game without a server: it steps at the fixed tick, whatever the frame rate.
 *
 *     local_run_elapse(&run, seconds);
 *     while (local_run_is_due(&run))
 *         local_run_step(&run, next_input());
 *     local_run_scene(&run, &scene);
 */
#pragma once

#include "client/game/scene.h"

/* Flat: `=` saves and restores it. */
typedef struct {
    Outfit outfit; /* of its player; starting clears it */
    const Course *course;
    RunState state;  /* the latest; its owner may change it between steps */
    RunState before; /* a tick earlier */
    RunInput input;  /* that led from one to the other */
    uint32_t ticks;
    double owed; /* ticks of time that have passed and are not yet stepped */
} LocalRun;

/* Starts, or starts again. The course must outlive the run. */
void local_run_start(LocalRun *local_run, const Course *course);

/* Lets the run's time pass. Beyond a second is dropped, so that a stall is not raced through. */
void local_run_elapse(LocalRun *local_run, double seconds);
bool local_run_is_due(const LocalRun *local_run);
/* A step that is not due skips ahead. */
void local_run_step(LocalRun *local_run, RunInput input);

/* From a seat's body to `point`, which is in the world. */
Vec2 local_run_aim(const LocalRun *local_run, int seat, Vec2 point);
/* The run as the player's own, between its last two ticks, and without rivals. */
void local_run_scene(const LocalRun *local_run, Scene *scene);
