#include "client/cli/result.h"

#include <inttypes.h>
#include <stdio.h>

void result_print(const RunState *state, const Level *level)
{
    const Progress *progress = &state->progress;
    char time_ms[16] = "null";
    if (progress->finished)
        snprintf(time_ms, sizeof time_ms, "%u", progress->time_ms);
    printf("{\"finished\": %s, \"ticks\": %u, \"time_ms\": %s, \"hash\": \"%016" PRIx64 "\"",
           progress->finished ? "true" : "false", progress->ticks, time_ms,
           game_hash(state, level));
    if (kit_game(level->kit) == GAME_CRANE)
        printf(", \"scuffs\": %u, \"strikes\": %u", state->crane.scuffs, state->crane.strikes);
    puts("}");
}
