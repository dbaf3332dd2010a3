#include "client/cli/commands.h"
#include "client/cli/controller.h"
#include "client/cli/course_argument.h"
#include "client/cli/result.h"
#include "client/cli/route_search.h"
#include "client/cli/trace.h"
#include "shared/files/script.h"

#include <stdlib.h>

enum { DEFAULT_TICKS = 36000, TICKS_MAX = 100000000 };

typedef struct {
    const char *inputs, *trace;
    bool pilot;
    uint32_t ticks;
    double search_seconds;
    Words settings;
    ControllerSpec controller;
} Request;

static bool record_controller(const Request *request, const Course *course, Tape *tape,
                              Error *error)
{
    Controller controller;
    RunState state;
    game_start(&state, &course->level);
    bool well = controller_start(&controller, &request->controller, error);
    while (well && !state.progress.finished && state.progress.ticks < request->ticks) {
        well = controller_ask(&controller, &state, course, error);
        tape_set(tape, state.progress.ticks, controller.input);
        game_step(&state, controller.input, &course->level);
    }
    controller_stop(&controller);
    return well;
}

static bool choose_inputs(const Request *request, const Course *course, Tape *tape, Error *error)
{
    if (request->controller.command)
        return record_controller(request, course, tape, error);
    if (request->pilot)
        return route_search(course, SKILL_ACE, request->search_seconds, tape, error);
    return !request->inputs ||
           script_load(request->inputs, kit_game(course->level.kit), tape, error);
}

static bool play(const Request *request, const Level *level, const Tape *tape, Error *error)
{
    RunState state;
    if (!request->trace)
        tape_play(tape, level, request->ticks, &state);
    else if (!trace_play(request->trace, tape, level, request->ticks, &state, error))
        return false;
    result_print(&state, level);
    return true;
}

int command_sim(int argc, char **argv)
{
    Request request = {.ticks = DEFAULT_TICKS,
                       .search_seconds = SEARCH_SECONDS,
                       .controller.timeout = CONTROLLER_SECONDS};
    const Option options[] = {
        {"inputs", "FILE", "play this input script (- is stdin)", .text = &request.inputs},
        {"pilot", NULL, "let the solver, or the crane's autopilot, play", .flag = &request.pilot},
        route_time_limit_option(&request.search_seconds),
        controller_command_option(&request.controller),
        controller_timeout_option(&request.controller),
        {"ticks", "N", "stop after N ticks, 60 to a second (default 36000)",
         .whole = &request.ticks, .max = TICKS_MAX},
        course_set_option(&request.settings),
        {"trace", "FILE.csv", "write the state after every tick", .text = &request.trace},
        {0},
    };
    const char *summary = "Runs COURSE offline, and prints the result as JSON. COURSE is the name "
                          "of a built-in\ncourse, or a Tiled JSON map.";
    const Usage usage = {PROGRAM " sim", "COURSE", summary, 1, 1, options};
    const Words operands = options_parse(&usage, argc, argv);
    if ((request.inputs != NULL) + request.pilot + (request.controller.command != NULL) > 1)
        options_refuse(&usage, "give only one of --inputs, --pilot and --controller");

    Error error;
    Tape tape = {0};
    Course *course = course_argument_open(&usage, operands.items[0], &request.settings, &error);
    const bool played = course && choose_inputs(&request, course, &tape, &error) &&
                        play(&request, &course->level, &tape, &error);
    tape_destroy(&tape);
    course_destroy(course);
    return played ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
