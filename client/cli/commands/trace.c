#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "client/cli/trace_csv.h"
#include "shared/course/tick_cost.h"

#include <stdlib.h>

int command_trace(int argc, char **argv)
{
    const char *output = NULL;
    const Option options[] = {output_option(&output), heavy_courses_option(), {0}};
    const char *summary = "Verifies REPLAY, and prints its state and inputs at every tick as CSV.";
    const Usage usage = {PROGRAM " trace", "REPLAY", summary, 1, 1, options};
    const char *path = options_parse(&usage, argc, argv).items[0];
    output_protect_input(&usage, output, path);

    Error error;
    Replay replay;
    RunState state;
    const bool written = replay_argument_open(&replay, path, &state, &error) &&
                         trace_play(output, &replay.track, &replay.course->level,
                                    replay.progress.ticks, &state, &error);
    replay_destroy(&replay);
    return written ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
