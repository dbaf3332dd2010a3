#include "client/cli/replay_argument.h"

bool replay_argument_open(Replay *replay, const char *path, RunState *state, Error *error)
{
    return replay_load(replay, path, error) &&
           (replay_verify(replay, state, error) || error_within(error, "%s", path));
}
