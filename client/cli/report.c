#include "client/cli/commands.h"
#include "client/cli/debrief.h"
#include "client/cli/output.h"
#include "client/cli/replay_argument.h"

#include <stdlib.h>

static bool write_report(const Replay *replay, const char *path, Error *error)
{
    FILE *file = output_open(path, "the debrief", error);
    if (!file)
        return false;
    debrief_write(file, replay);
    return output_close(file, path, "the debrief", error);
}

int command_report(int argc, char **argv)
{
    const char *output = NULL;
    const Option options[] = {output_option(&output), {0}};
    const char *summary = "Verifies REPLAY, and prints its debrief: one HTML page, with plots.";
    const Usage usage = {PROGRAM " report", "REPLAY", summary, 1, 1, options};
    const Words operands = options_parse(&usage, argc, argv);
    output_spare(&usage, output, operands.items[0]);

    Error error;
    Replay replay;
    RunState state;
    const bool written = replay_argument_open(&replay, operands.items[0], &state, &error) &&
                         write_report(&replay, output, &error);
    replay_destroy(&replay);
    return written ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
