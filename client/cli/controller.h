/* A program in any language at the controls: one observation in, one input line out. */
#pragma once

#include "client/cli/coprocess.h"
#include "shared/base/options.h"
#include "shared/files/course.h"
#include "shared/sim/game.h"

enum { CONTROLLER_SECONDS = 5 };

typedef struct {
    const char *command; /* NULL: no controller */
    double timeout;      /* seconds for one answer */
} ControllerSpec;

typedef struct {
    Coprocess *process;
    double timeout;
    bool asking; /* an answer is outstanding */
    double asked;
    double credit; /* seconds that it may still hold up a real-time run */
    Input input;   /* its last answer */
    bool awake;    /* it has answered, so it is done with starting */
} Controller;

Option controller_command_option(ControllerSpec *spec);
Option controller_timeout_option(ControllerSpec *spec);

bool controller_start(Controller *controller, const ControllerSpec *spec, Error *error);
/* Also fine on one that is all zero. */
void controller_stop(Controller *controller);

/* Shows it tick 0 of `course`, once, and looks for the answer without waiting. */
bool controller_wake(Controller *controller, const Course *course, Error *error);

/* Both set `controller->input` for the tick that `state` is at. In lockstep it waits for the
 * answer. In real time, a slow controller's last answer holds, and it misses observations. */
bool controller_ask(Controller *controller, const RunState *state, const Course *course,
                    Error *error);
bool controller_ask_in_real_time(Controller *controller, const RunState *state,
                                 const Course *course, Error *error);
