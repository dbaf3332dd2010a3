/* One run of any game without a server: it steps at the fixed tick, whatever the frame rate.
 *
 *     offline_elapse(&offline, seconds);
 *     while (offline_is_due(&offline))
 *         offline_step(&offline, next_input());
 *     offline_scene(&offline, &scene);
 */
#pragma once

#include "client/net/scene.h"

/* Flat: `=` saves and restores it. */
typedef struct {
    const Course *course;
    RunState state;  /* the latest; its owner may change it between steps */
    RunState before; /* a tick earlier */
    Input input;     /* that led from one to the other */
    uint32_t ticks;
    double owed; /* ticks of time that have passed and are not yet stepped */
} Offline;

/* Starts, or starts again. The course must outlive the run. */
void offline_start(Offline *offline, const Course *course);

/* Lets the run's time pass. Beyond a second is dropped, so that a stall is not raced through. */
void offline_elapse(Offline *offline, double seconds);
bool offline_is_due(const Offline *offline);
/* A step that is not due skips ahead. */
void offline_step(Offline *offline, Input input);

/* The run as the player's own, between its last two ticks, and without rivals. */
void offline_scene(const Offline *offline, Scene *scene);
