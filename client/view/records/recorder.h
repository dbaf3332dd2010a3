/* The player's inputs, kept until the server says what came of them. */
#pragma once

#include "protocol/room_news.h"
#include "shared/files/replay.h"

/* All zero is ready to use. */
typedef struct {
    Tape tapes[2]; /* this run's, and the one before: a result can arrive after a restart */
    uint32_t next_tick;
} Recorder;

/* An earlier tick than the last begins a new run. Ticks that are left out are neutral. */
void recorder_add(Recorder *recorder, uint32_t tick, Input input);
void recorder_destroy(Recorder *recorder);

/* Fails unless the inputs give exactly the server's result, as when some reached it too late. */
bool recorder_replay(const Recorder *recorder, const Course *course, const Result *result,
                     const Author *author, Replay *replay);
