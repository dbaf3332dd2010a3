#include "client/view/records/recorder.h"

#include "shared/base/memory.h"

void recorder_add(Recorder *recorder, uint32_t tick, Input input)
{
    if (tick < recorder->next_tick) {
        tape_destroy(&recorder->tapes[1]);
        *recorder = (Recorder){.tapes[1] = recorder->tapes[0]};
    }
    if (tick < REPLAY_TICKS_MAX) {
        tape_set(&recorder->tapes[0], tick, input);
        tape_set(&recorder->tapes[0], tick + 1, (Input){0});
    }
    recorder->next_tick = tick + 1;
}

void recorder_destroy(Recorder *recorder)
{
    for (size_t i = 0; i < COUNT_OF(recorder->tapes); i++)
        tape_destroy(&recorder->tapes[i]);
}

bool recorder_replay(const Recorder *recorder, const Course *course, const Result *result,
                     const Author *author, Replay *replay)
{
    for (size_t i = 0; i < COUNT_OF(recorder->tapes); i++) {
        *replay = replay_create(course, &recorder->tapes[i], result->ticks, author);
        if (replay->progress.finished && replay->hash == result->hash)
            return true;
        replay_destroy(replay);
    }
    return false;
}
