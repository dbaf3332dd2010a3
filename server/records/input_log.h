/* A run's input log, coded as in a replay file. At about two bytes for each change it is a sixth of
 * an InputTrack's size, which matters to a server that holds thousands of runs. */
#pragma once

#include "shared/replay/replay.h"
#include "shared/replay/replay_inputs.h"

enum { INPUT_LOG_BYTES_MAX = 512 << 10 }; /* a seat; an hour of a moving mouse fits */

/* All zero is empty. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    InputWriter writer;
    bool overflowed; /* the run outgrew a replay, and nothing of it is kept */
} InputLog;

/* Call it for each tick in turn, with the level's `seats`. */
void input_log_add(InputLog *log, uint32_t tick, RunInput input, int seats);
/* Decodes the log. The caller destroys the track. */
InputTrack input_log_track(const InputLog *log);
/* As replay_create, with `authors` by seat. */
Replay input_log_replay(const InputLog *log, const Course *course, uint32_t ticks,
                        const Author *authors);
/* The caller clears the copy. */
InputLog input_log_copy(const InputLog *log);
/* Leaves it empty. */
void input_log_clear(InputLog *log);
