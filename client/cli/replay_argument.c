#include "client/cli/replay_argument.h"

#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "shared/course/tick_cost.h"

#include <stdlib.h>

bool replay_argument_open(Replay *replay, const char *path, RunState *state, Error *error)
{
    return replay_load(replay, path, error) &&
           (replay_verify(replay, state, error) || error_within(error, "%s", path));
}

int replay_argument_convert(const char *name, const char *summary, ReplayWriter *write, int argc,
                            char **argv)
{
    const char *output = NULL;
    const Option options[] = {output_option(&output), heavy_courses_option(), {0}};
    const Usage usage = {name, "REPLAY", summary, 1, 1, options};
    const char *path = options_parse(&usage, argc, argv).items[0];
    output_spare(&usage, output, path);

    Error error;
    Replay replay;
    RunState state;
    const bool written =
        replay_argument_open(&replay, path, &state, &error) && write(&replay, output, &error);
    replay_destroy(&replay);
    return written ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
