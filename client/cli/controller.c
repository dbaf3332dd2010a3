#include "client/cli/controller.h"

#include "client/cli/observation.h"
#include "shared/base/clock.h"
#include "shared/files/script.h"

#include <string.h>

/* The server waits for late inputs, so a controller that is quick on average can be waited for
 * through a pause, and then gives the same run as offline. */
static const double credit_max = 0.75;
static const double credit_per_tick = TICK_SECONDS / 2;

Option controller_command_option(ControllerSpec *spec)
{
    return (Option){"controller", "COMMAND", "let this shell command play, a line of JSON each way",
                    .text = &spec->command};
}

Option controller_timeout_option(ControllerSpec *spec)
{
    return (Option){"controller-timeout",   "S",          "how long an answer may take (default 5)",
                    .real = &spec->timeout, .min = 0.001, .max = 86400};
}

bool controller_start(Controller *controller, const ControllerSpec *spec, Error *error)
{
    *controller =
        (Controller){coprocess_start(spec->command, error), spec->timeout, .credit = credit_max};
    return controller->process || error_within(error, "the controller");
}

void controller_stop(Controller *controller)
{
    coprocess_stop(controller->process);
    controller->process = NULL;
}

static bool take_answer(Controller *controller, const char *line, GameKind game, Error *error)
{
    ScriptLine answer;
    if (!script_parse_line(line, strlen(line), game, &answer, error))
        return error_within(error, "it answered \"%.60s\"", line);
    controller->asking = false;
    controller->awake = true;
    controller->input = answer.input;
    return true;
}

static bool exchange(Controller *controller, const RunState *state, const Course *course,
                     double patience, Error *error)
{
    if (!controller->asking) {
        coprocess_write(controller->process, observation_line(state, course));
        controller->asking = true;
        controller->asked = clock_seconds();
    }
    char line[COPROCESS_LINE_MAX];
    const Heard heard = coprocess_read(controller->process, patience, line, error);
    if (heard == HEARD_LINE && take_answer(controller, line, kit_game(course->level.kit), error))
        return true;
    if (heard == HEARD_NOTHING) {
        if (patience < controller->timeout &&
            clock_seconds() - controller->asked < controller->timeout)
            return true;
        error_set(error,
                  "no answer within %g s: it must print a line for each observation, and "
                  "flush its output",
                  controller->timeout);
    }
    return error_within(error, "the controller, at tick %u", state->progress.ticks);
}

bool controller_wake(Controller *controller, const Course *course, Error *error)
{
    RunState start;
    game_start(&start, &course->level);
    return exchange(controller, &start, course, 0, error);
}

bool controller_ask(Controller *controller, const RunState *state, const Course *course,
                    Error *error)
{
    return exchange(controller, state, course, controller->timeout, error);
}

bool controller_ask_in_real_time(Controller *controller, const RunState *state,
                                 const Course *course, Error *error)
{
    /* The first observation describes the course, so it must not be one that is missed. */
    if (state->progress.ticks == 0 && controller->asking &&
        !controller_ask(controller, state, course, error))
        return false;
    const double began = clock_seconds();
    const bool well = exchange(controller, state, course, controller->credit, error);
    controller->credit =
        clamp(controller->credit + credit_per_tick - (clock_seconds() - began), 0, credit_max);
    return well;
}
