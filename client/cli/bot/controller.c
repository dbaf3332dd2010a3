#include "client/cli/bot/controller.h"

#include "client/cli/bot/observation.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"
#include "shared/replay/input_script.h"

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
    *controller = (Controller){coprocess_start(spec->command, error), *spec, .credit = credit_max};
    return controller->process || error_within(error, "the controller");
}

/* Drops the answers that are owed up to a final observation. Returns whether they all came. */
static bool skip_final_answer(Controller *controller)
{
    char line[COPROCESS_LINE_MAX];
    controller->told_final = false;
    for (; controller->unanswered > 0; controller->unanswered--) {
        const double left = controller->asked + controller->spec.timeout - clock_seconds();
        if (coprocess_read(controller->process, left, line, &(Error){0}) != READ_LINE)
            return false;
    }
    return true;
}

bool controller_prepare(Controller *controller, Error *error)
{
    if (!controller->told_final || skip_final_answer(controller) || interrupt_received())
        return true;
    const ControllerSpec spec = controller->spec;
    const int seat = controller->seat;
    controller_stop(controller);
    const bool started = controller_start(controller, &spec, error);
    controller->seat = seat;
    return started;
}

void controller_close(Controller *controller)
{
    coprocess_close_input(controller->process);
}

void controller_stop(Controller *controller)
{
    controller_close(controller);
    if (controller->told_final)
        skip_final_answer(controller);
    coprocess_stop(controller->process);
    controller->process = NULL;
}

static bool take_answer(Controller *controller, const char *line, GameKind game, Error *error)
{
    ScriptLine answer;
    if (!script_parse_line(line, strlen(line), game, &answer, error))
        return error_within(error, "it answered \"%.60s\"", line);
    controller->unanswered--;
    controller->told_final = controller->told_final && controller->unanswered > 0;
    controller->awake = true;
    controller->input = answer.input;
    return true;
}

static void sense(Controller *controller, const RunState *state, const Course *course)
{
    if (kit_game(course->level.kit) == GAME_CRANE)
        sensors_record(&controller->sensors, &state->crane, &course->level);
}

static void observe(Controller *controller, const RunState *state, const Course *course)
{
    coprocess_write(controller->process,
                    observation_line(state, controller->seat, &controller->sensors, course));
    controller->unanswered++;
    controller->asked = clock_seconds();
}

void controller_tell_final(Controller *controller, const RunState *state, const Course *course)
{
    sense(controller, state, course);
    observe(controller, state, course);
    controller->told_final = true;
}

static bool exchange(Controller *controller, const RunState *state, const Course *course,
                     double patience, Error *error)
{
    sense(controller, state, course);
    if (controller->unanswered == 0)
        observe(controller, state, course);
    char line[COPROCESS_LINE_MAX];
    const ReadOutcome outcome = coprocess_read(controller->process, patience, line, error);
    if (outcome == READ_LINE && take_answer(controller, line, kit_game(course->level.kit), error))
        return true;
    if (outcome == READ_NOTHING) {
        if (interrupt_received() ||
            (patience < controller->spec.timeout &&
             clock_seconds() - controller->asked < controller->spec.timeout))
            return true;
        error_set(error,
                  "no answer within %g s: it must print a line for each observation, and "
                  "flush its output",
                  controller->spec.timeout);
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
    return exchange(controller, state, course, controller->spec.timeout, error);
}

bool controller_ask_in_real_time(Controller *controller, const RunState *state,
                                 const Course *course, Error *error)
{
    /* The first observation describes the course, so it must not be one that is missed. */
    if (state->progress.ticks == 0 && controller->unanswered > 0 &&
        !controller_ask(controller, state, course, error))
        return false;
    const double began = clock_seconds();
    const bool ok = exchange(controller, state, course, controller->credit, error);
    controller->credit =
        clamp(controller->credit + credit_per_tick - (clock_seconds() - began), 0, credit_max);
    return ok;
}
