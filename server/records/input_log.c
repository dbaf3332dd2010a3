#include "server/records/input_log.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void input_log_add(InputLog *log, uint32_t tick, RunInput input, int seats)
{
    const size_t room = (size_t)seats * INPUT_CHANGE_BYTES_MAX;
    if (tick >= REPLAY_TICKS_MAX || log->size + room > (size_t)seats * INPUT_LOG_BYTES_MAX) {
        input_log_clear(log);
        log->overflowed = true;
    }
    if (log->overflowed || run_input_equal(input, log->writer.last))
        return;
    log->bytes = reserve(log->bytes, &log->capacity, log->size + room, 1);
    log->writer.seats = seats;
    StateStream stream = stream_writer(log->bytes + log->size, room);
    replay_inputs_write_tick(&stream, &log->writer, tick, &input);
    log->size += stream.used;
}

InputTrack input_log_track(const InputLog *log)
{
    InputTrack track = {0};
    StateStream reader = stream_reader(log->bytes, log->size);
    replay_inputs_read(&reader, log->writer.seats, REPLAY_TICKS_MAX, &track);
    return track;
}

Replay input_log_replay(const InputLog *log, const Course *course, uint32_t ticks,
                        const Author *authors)
{
    InputTrack track = input_log_track(log);
    Replay replay = replay_create(course, &track, ticks, authors);
    memcpy(replay.authors, authors, (size_t)level_seats(&course->level) * sizeof *authors);
    input_track_destroy(&track);
    return replay;
}

InputLog input_log_copy(const InputLog *log)
{
    InputLog copy = *log;
    copy.capacity = log->size;
    copy.bytes = log->size > 0 ? memcpy(allocate(log->size, 1), log->bytes, log->size) : NULL;
    return copy;
}

void input_log_clear(InputLog *log)
{
    free(log->bytes);
    *log = (InputLog){0};
}
