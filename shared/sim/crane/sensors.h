/* What a controller observes of a crane: its motion and the ship's, late and with noise if the
 * tuning says so. This is no part of a run's state, so a replay needs only the inputs. */
#pragma once

#include "shared/sim/crane/crane_state.h"

enum { SENSOR_HISTORY = 64 }; /* ticks: more than the longest observation_delay */

typedef struct {
    double trolley_x, trolley_v, trolley_a, hoist_v, wind;
    Pendulum swing;
} SensorSample;

/* The recent past of one run. All zero is ready for use. */
typedef struct {
    SensorSample samples[SENSOR_HISTORY]; /* by tick, round and round */
    uint32_t last_tick;
    bool started;
} CraneSensors;

/* Work out anything else that a controller is told, such as crane_load or instruments_read, from
 * this and never from the run, or the true values leak. */
typedef struct {
    Crane crane; /* its motion and wind are as measured; its clock, counts and events are exact */
    ShipPose ship;
    Vec2 goal, goal_velocity; /* by the measured ship */
} CraneObservation;

/* Whether there is no delay and no noise, so that what is observed is what is so. */
bool sensors_are_exact(const CraneTuning *tuning);
/* Forgets the past, as if the crane had always been as it is. For a state that was set. */
void sensors_reset(CraneSensors *sensors, const Crane *crane);
/* Call it at every tick, observed or not. Tick 0 begins a new run. */
void sensors_record(CraneSensors *sensors, const Crane *crane, const Level *level);
/* Of the tick last recorded. The noise depends only on noise_seed and the tick. */
CraneObservation sensors_observe(const CraneSensors *sensors, const Crane *crane,
                                 const Level *level);
