#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "client/cli/report/report_html.h"
#include "shared/course/tick_cost.h"

#include <stdlib.h>

static bool open_replays(Replay *replays, const StringList *paths, Error *error)
{
    static const char *const runs[GAME_COUNT] = {
        [GAME_RACE] = "a race", [GAME_CRANE] = "a crane's run"};
    for (int i = 0; i < paths->count; i++) {
        RunState state;
        if (!replay_argument_open(&replays[i], paths->items[i], &state, error))
            return false;
        const GameKind game = kit_game(replays[i].course->level.kit);
        const GameKind first = kit_game(replays[0].course->level.kit);
        if (game != first)
            return error_set(error, "%s is %s and %s is %s, which share no axes: report them apart",
                             paths->items[0], runs[first], paths->items[i], runs[game]);
    }
    return true;
}

static bool write_report(const Replay *replays, const StringList *paths, const char *output,
                         Error *error)
{
    FILE *file = output_open(output, "the debrief", error);
    if (!file)
        return false;
    report_write_html(file, replays, paths->items, (size_t)paths->count);
    return output_close(file, output, "the debrief", error);
}

int command_report(int argc, char **argv)
{
    const char *output = NULL;
    const Option options[] = {output_option(&output), heavy_courses_option(), {0}};
    const char *summary = "Verifies each REPLAY, and prints a debrief: one HTML page, with plots. "
                          "Several runs\nare compared on shared axes, with gaps to the first.";
    const Usage usage = {PROGRAM " report", "REPLAY...", summary, 1, STRING_LIST_MAX, options};
    const StringList paths = options_parse(&usage, argc, argv);
    if (paths.count > REPORT_RUNS_MAX)
        options_refuse(&usage, "a report compares at most %d replays", REPORT_RUNS_MAX);
    for (int i = 0; i < paths.count; i++)
        output_protect_input(&usage, output, paths.items[i]);

    Error error;
    Replay *replays = allocate((size_t)paths.count, sizeof *replays);
    const bool written =
        open_replays(replays, &paths, &error) && write_report(replays, &paths, output, &error);
    for (int i = 0; i < paths.count; i++)
        replay_destroy(&replays[i]);
    free(replays);
    return written ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
