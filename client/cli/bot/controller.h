/* An external controller: a program in any language that plays. It reads one observation, and
 * answers with one line of input. */
#pragma once

#include "client/cli/bot/coprocess.h"
#include "shared/base/options.h"
#include "shared/course/course.h"
#include "shared/sim/crane/sensors.h"
#include "shared/sim/game.h"

enum { CONTROLLER_SECONDS = 5 };

typedef struct {
    const char *command; /* NULL: no controller */
    double timeout;      /* seconds for one answer */
} ControllerSpec;

typedef struct {
    Coprocess *process;
    ControllerSpec spec;
    int unanswered;  /* observations that it has yet to answer */
    bool told_final; /* the last of them was a run's final one */
    double asked;
    double credit; /* seconds that it may still hold up a real-time run */
    int seat;      /* the one that it plays: 0 until its owner sets another */
    Input input;   /* its last answer */
    bool awake;    /* it has answered, so it has finished starting up */
    CraneSensors sensors;
} Controller;

Option controller_command_option(ControllerSpec *spec);
Option controller_timeout_option(ControllerSpec *spec);

bool controller_start(Controller *controller, const ControllerSpec *spec, Error *error);
/* Closes its input without waiting, so that several can shut down at once. Like controller_stop, it
 * accepts one that is all zero. */
void controller_close(Controller *controller);
void controller_stop(Controller *controller);

/* Shows it tick 0 of `course`, once, and looks for the answer without waiting. */
bool controller_wake(Controller *controller, const Course *course, Error *error);

/* Shows it the state in which its run ended, without waiting. The answer is ignored. */
void controller_tell_final(Controller *controller, const RunState *state, const Course *course);

/* Readies it for another run. One that did not survive a final observation is started again. */
bool controller_prepare(Controller *controller, Error *error);

/* Both set `controller->input` for the tick that `state` is at. In lockstep it waits for the
 * answer. In real time, a slow controller's last answer holds, and it misses observations. An
 * interrupt ends the wait, and is no failure. */
bool controller_ask(Controller *controller, const RunState *state, const Course *course,
                    Error *error);
bool controller_ask_in_real_time(Controller *controller, const RunState *state,
                                 const Course *course, Error *error);
