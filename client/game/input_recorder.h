/* The player's inputs, kept until the server says what came of them. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/replay/replay.h"

/* All zero is ready to use. */
typedef struct {
    InputTrack tracks[2]; /* this run's, and the one before: a result can arrive after a restart */
    uint32_t next_tick;
} InputRecorder;

/* An earlier tick than the last begins a new run. Ticks that are left out are neutral. */
void input_recorder_add(InputRecorder *recorder, uint32_t tick, Input input);
void input_recorder_destroy(InputRecorder *recorder);

/* Fails unless the inputs give exactly the server's result, as when some reached it too late. */
bool input_recorder_replay(const InputRecorder *recorder, const Course *course,
                           const Result *result, const Author *author, Replay *replay);
