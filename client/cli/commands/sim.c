#include "client/cli/bot/controller.h"
#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "client/cli/route_search.h"
#include "client/cli/trace_csv.h"
#include "shared/base/memory.h"
#include "shared/course/tick_cost.h"
#include "shared/platform/signals.h"
#include "shared/replay/input_script.h"
#include "shared/replay/replay.h"

#include <stdlib.h>

enum { DEFAULT_TICKS = 36000, TICKS_MAX = 100000000, EVERY_SEAT = SEATS_MAX };

typedef struct {
    const char *inputs, *trace, *record, *skill;
    bool pilot;
    uint32_t ticks;
    uint32_t seat; /* the controller's, or EVERY_SEAT */
    double search_seconds;
    StringList settings;
    ControllerSpec controller;
} Request;

static bool choose_inputs(const Request *request, const Course *course, InputTrack *track,
                          Error *error)
{
    Skill skill = SKILL_ACE;
    if (request->skill && !route_find_skill(request->skill, &skill, error))
        return false;
    if (request->pilot)
        return route_search(course, skill, request->search_seconds, track, error);
    return !request->inputs ||
           (script_load(request->inputs, kit_game(course->level.kit), track, error) &&
            script_check_seats(track, &course->level, error));
}

/* The replay has no date, so that the same command always writes the same file. */
static bool save_replay(const Request *request, const Course *course, const InputTrack *track,
                        Error *error)
{
    const Author author = {.bot = request->pilot || request->controller.command};
    Replay replay = replay_create(course, track, request->ticks, &author);
    const bool written = output_write_replay(request->record, &replay, error);
    replay_destroy(&replay);
    return written;
}

static bool write_files(const Request *request, const Course *course, const InputTrack *track,
                        RunState *state, Error *error)
{
    const Level *level = &course->level;
    if (!request->trace)
        input_track_play(track, level, request->ticks, state);
    else if (!trace_play(request->trace, track, level, request->ticks, state, error))
        return false;
    if (request->record && state->progress.ticks > REPLAY_TICKS_MAX)
        return error_set(error, "a replay holds at most %d ticks, an hour: lower --ticks",
                         REPLAY_TICKS_MAX);
    return !request->record || save_replay(request, course, track, error);
}

static bool play(const Request *request, const Course *course, const InputTrack *track,
                 Error *error)
{
    RunState state;
    if (!write_files(request, course, track, &state, error))
        return false;
    output_print_result(&state, &course->level);
    return true;
}

/* A process for each seat that the controller plays. */
typedef struct {
    Controller items[SEATS_MAX];
    int count;
} Controllers;

static bool start_controllers(Controllers *controllers, const Request *request, int seats,
                              Error *error)
{
    for (int seat = 0; seat < seats; seat++) {
        if (request->seat != EVERY_SEAT && (int)request->seat != seat)
            continue;
        Controller *controller = &controllers->items[controllers->count++];
        if (!controller_start(controller, &request->controller, error))
            return false;
        controller->seat = seat;
    }
    return true;
}

static bool ask_controllers(Controllers *controllers, const RunState *state, const Course *course,
                            RunInput *input, Error *error)
{
    for (int i = 0; i < controllers->count; i++) {
        Controller *controller = &controllers->items[i];
        if (!controller_ask(controller, state, course, error))
            return level_seats(&course->level) > 1 &&
                   error_within(error, "seat %d", controller->seat);
        if (interrupt_received())
            return false;
        input->seats[controller->seat] = controller->input;
    }
    return true;
}

/* `track` holds the other seats' inputs, and is replaced by what was played. Leaves `state` where
 * the run ended, or where the controller failed or was interrupted. */
static bool record_controller(const Request *request, const Course *course, InputTrack *track,
                              RunState *state, Error *error)
{
    Controllers controllers = {0};
    InputTrack others = *track;
    *track = (InputTrack){0};
    game_start(state, &course->level);
    bool ok = start_controllers(&controllers, request, level_seats(&course->level), error);
    while (ok && !state->progress.finished && state->progress.ticks < request->ticks) {
        RunInput input = input_track_at(&others, state->progress.ticks);
        ok = ask_controllers(&controllers, state, course, &input, error);
        if (ok) {
            input_track_set(track, state->progress.ticks, input);
            game_step(state, input, &course->level);
        }
    }
    for (int i = 0; i < controllers.count; i++) {
        if (ok)
            controller_tell_final(&controllers.items[i], state, course);
        controller_close(&controllers.items[i]);
    }
    for (int i = 0; i < controllers.count; i++)
        controller_stop(&controllers.items[i]);
    input_track_destroy(&others);
    return ok;
}

static bool play_controller(const Request *request, const Course *course, InputTrack *track,
                            Error *error)
{
    const int seats = level_seats(&course->level);
    if (request->seat != EVERY_SEAT && (int)request->seat >= seats)
        return error_set(error, "the course has no seat %u: its last is seat %d", request->seat,
                         seats - 1);
    RunState state;
    interrupt_catch();
    const bool ok = record_controller(request, course, track, &state, error);
    Request part = *request;
    part.ticks = state.progress.ticks;
    Error unwritten;
    /* A controller that never answered must not overwrite an earlier file. */
    if ((!ok || interrupt_received()) && part.ticks > 0 &&
        !write_files(&part, course, track, &state, &unwritten))
        error_report(PROGRAM, &unwritten);
    interrupt_release();
    return ok && play(request, course, track, error);
}

int command_sim(int argc, char **argv)
{
    Request request = {.ticks = DEFAULT_TICKS,
                       .seat = EVERY_SEAT,
                       .search_seconds = SEARCH_SECONDS,
                       .controller.timeout = CONTROLLER_SECONDS};
    const Option options[] = {
        {"inputs", "FILE", "play this input script (- is stdin)", .text = &request.inputs},
        {"pilot", NULL, "let the solver, or the crane's autopilot, play", .flag = &request.pilot},
        route_skill_option(&request.skill),
        route_time_limit_option(&request.search_seconds),
        controller_command_option(&request.controller),
        controller_timeout_option(&request.controller),
        {"seat", "N", "the controller plays only this seat; --inputs or --pilot play the rest",
         .whole = &request.seat, .max = SEATS_MAX - 1},
        {"ticks", "N", "stop after N ticks, 60 to a second (default 36000)",
         .whole = &request.ticks, .max = TICKS_MAX},
        course_set_option(&request.settings),
        heavy_courses_option(),
        {"trace", "FILE.csv", "write the state and the inputs at every tick",
         .text = &request.trace},
        {"record", "FILE", "save the run as a replay", .text = &request.record},
        {0},
    };
    const char *summary = "Runs COURSE offline, and prints the result as JSON. COURSE is the name "
                          "of a built-in\ncourse, or a Tiled map.";
    const Usage usage = {PROGRAM " sim", "COURSE", summary, 1, 1, options};
    const StringList operands = options_parse(&usage, argc, argv);
    if (request.seat != EVERY_SEAT && !request.controller.command)
        options_refuse(&usage, "--seat says which seat --controller plays: give both");
    if (request.skill && !request.pilot)
        options_refuse(&usage, "--skill says how well --pilot plays: give both");
    const bool controls_all = request.controller.command && request.seat == EVERY_SEAT;
    if ((request.inputs != NULL) + request.pilot + controls_all > 1)
        options_refuse(&usage, "give only one of --inputs, --pilot and --controller");
    const char *const outputs[] = {request.trace, request.record};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        output_protect_input(&usage, outputs[i], request.inputs);
        output_protect_input(&usage, outputs[i], operands.items[0]);
    }

    Error error;
    InputTrack track = {0};
    Course *course = course_argument_open(&usage, operands.items[0], &request.settings, &error);
    const bool played =
        course && choose_inputs(&request, course, &track, &error) &&
        (request.controller.command ? play_controller(&request, course, &track, &error)
                                    : play(&request, course, &track, &error));
    input_track_destroy(&track);
    course_release(course);
    return played ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
