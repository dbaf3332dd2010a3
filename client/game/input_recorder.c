#include "client/game/input_recorder.h"

#include "shared/base/memory.h"

void input_recorder_add(InputRecorder *recorder, uint32_t tick, Input input)
{
    if (tick < recorder->next_tick) {
        input_track_destroy(&recorder->tracks[1]);
        *recorder = (InputRecorder){.tracks[1] = recorder->tracks[0]};
    }
    if (tick < REPLAY_TICKS_MAX) {
        input_track_set(&recorder->tracks[0], tick, input);
        input_track_set(&recorder->tracks[0], tick + 1, (Input){0});
    }
    recorder->next_tick = tick + 1;
}

void input_recorder_destroy(InputRecorder *recorder)
{
    for (size_t i = 0; i < COUNT_OF(recorder->tracks); i++)
        input_track_destroy(&recorder->tracks[i]);
}

bool input_recorder_replay(const InputRecorder *recorder, const Course *course,
                           const Result *result, const Author *author, Replay *replay)
{
    for (size_t i = 0; i < COUNT_OF(recorder->tracks); i++) {
        *replay = replay_create(course, &recorder->tracks[i], result->ticks, author);
        if (replay->progress.finished && replay->hash == result->hash)
            return true;
        replay_destroy(replay);
    }
    return false;
}
