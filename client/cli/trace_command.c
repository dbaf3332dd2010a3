#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/cli/replay_argument.h"
#include "client/cli/trace.h"

#include <stdlib.h>

int command_trace(int argc, char **argv)
{
    const char *output = NULL;
    const Option options[] = {output_option(&output), {0}};
    const char *summary = "Verifies REPLAY, and prints its state after every tick as CSV.";
    const Usage usage = {PROGRAM " trace", "REPLAY", summary, 1, 1, options};
    const Words operands = options_parse(&usage, argc, argv);

    output_spare(&usage, output, operands.items[0]);

    Error error;
    Replay replay;
    RunState state;
    const bool written = replay_argument_open(&replay, operands.items[0], &state, &error) &&
                         trace_play(output, &replay.tape, &replay.course->level,
                                    replay.progress.ticks, &state, &error);
    replay_destroy(&replay);
    return written ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
