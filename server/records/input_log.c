#include "server/records/input_log.h"

#include "shared/base/memory.h"
#include "shared/replay/replay.h"
#include "shared/replay/replay_inputs.h"

#include <stdlib.h>

enum { CHANGE_BYTES_MAX = 16 };

void input_log_add(InputLog *log, uint32_t tick, Input input)
{
    if (tick >= REPLAY_TICKS_MAX || log->size + CHANGE_BYTES_MAX > INPUT_LOG_BYTES_MAX) {
        input_log_clear(log);
        log->overflowed = true;
    }
    if (log->overflowed || input_equal(input, log->last))
        return;
    log->bytes = reserve(log->bytes, &log->capacity, log->size + CHANGE_BYTES_MAX, 1);
    StateStream writer = stream_writer(log->bytes + log->size, CHANGE_BYTES_MAX);
    replay_inputs_write_change(&writer, tick - log->earliest, log->last, input);
    log->size += writer.used;
    log->last = input;
    log->earliest = tick + 1;
}

InputTrack input_log_track(const InputLog *log)
{
    InputTrack track = {0};
    StateStream reader = stream_reader(log->bytes, log->size);
    replay_inputs_read(&reader, REPLAY_TICKS_MAX, &track);
    return track;
}

void input_log_clear(InputLog *log)
{
    free(log->bytes);
    *log = (InputLog){0};
}
