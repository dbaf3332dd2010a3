#include "client/cli/result.h"

#include <inttypes.h>
#include <stdio.h>

void result_print(const RunState *state, const Level *level)
{
    const Progress *progress = &state->progress;
    char time_ms[16] = "null";
    if (progress->finished)
        snprintf(time_ms, sizeof time_ms, "%u", progress->time_ms);
    printf("{\"finished\": %s, \"ticks\": %u, \"time_ms\": %s, \"hash\": \"%016" PRIx64 "\"}\n",
           progress->finished ? "true" : "false", progress->ticks, time_ms,
           game_hash(state, level));
}
