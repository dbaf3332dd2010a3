#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/trace_csv.h"

static bool write_trace(const Replay *replay, const char *path, Error *error)
{
    RunState state;
    return trace_play(path, &replay->track, &replay->course->level, replay->progress.ticks, &state,
                      error);
}

int command_trace(int argc, char **argv)
{
    const char *summary = "Verifies REPLAY, and prints its state after every tick as CSV.";
    return replay_argument_convert(PROGRAM " trace", summary, write_trace, argc, argv);
}
