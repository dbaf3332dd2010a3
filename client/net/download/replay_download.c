#include "client/net/download/replay_download.h"

#include "shared/base/memory.h"

#include <stdlib.h>

/* 0 if the board has no such run. */
static uint32_t time_on_board(const Board *board, DownloadKind kind)
{
    const Leaderboard *leaders = board->people.count > 0 ? &board->people : &board->bots;
    return kind == DOWNLOAD_BEST ? board->own_ms : leaders->count > 0 ? leaders->top[0].time_ms : 0;
}

typedef struct {
    Bytes bytes;
    CourseHash course;
    Replay replay; /* all zero unless it is a true finish of that course */
} ReplayCheck;

static void check_replay(void *data)
{
    ReplayCheck *check = data;
    Replay *replay = &check->replay;
    RunState state;
    Error unused;
    if (!replay_read(replay, check->bytes.data, check->bytes.size, &unused) ||
        !course_hash_equal(replay->course->hash, check->course) || !replay->progress.finished ||
        !replay_verify(replay, &state, &unused)) {
        replay_destroy(replay);
        *replay = (Replay){0};
    }
}

static void clear_check(void *data)
{
    ReplayCheck *check = data;
    free(check->bytes.data);
    replay_destroy(&check->replay);
}

static void take_check(ReplayDownload *kept)
{
    ReplayCheck *check = job_result(kept->check);
    if (!check)
        return;
    if (check->replay.course) {
        replay_destroy(&kept->replay);
        kept->replay = check->replay;
        check->replay = (Replay){0};
    } else {
        kept->rejected++;
    }
    job_release(&kept->check);
}

void replay_download_destroy(ReplayDownload *kept)
{
    replay_destroy(&kept->replay);
    job_release(&kept->check);
}

static void start_over(ReplayDownload *kept, Downloads *downloads, DownloadId id)
{
    replay_download_destroy(kept);
    downloads_cancel(downloads, id.kind);
    *kept = (ReplayDownload){.course = id.course, .rejected = kept->rejected};
}

const Replay *replay_download_poll(ReplayDownload *kept, Downloads *downloads, DownloadId id,
                                   const Board *board)
{
    const uint32_t time_ms = time_on_board(board, id.kind);
    if (time_ms == 0 && course_hash_equal(board->course, id.course))
        start_over(kept, downloads, id);
    return replay_download_poll_time(kept, downloads, id, time_ms);
}

const Replay *replay_download_poll_time(ReplayDownload *kept, Downloads *downloads, DownloadId id,
                                        uint32_t time_ms)
{
    if (!course_hash_equal(kept->course, id.course))
        start_over(kept, downloads, id);
    take_check(kept);
    if (time_ms != 0 && time_ms != kept->asked_ms && !downloads->files[id.kind].active &&
        !kept->check && !downloads->narrow_path) {
        kept->asked_ms = time_ms;
        downloads_begin(downloads, id);
    }
    return kept->replay.course ? &kept->replay : NULL;
}

void replay_download_receive(ReplayDownload *kept, DownloadId id, Bytes bytes)
{
    static const JobKind kind = {.work = check_replay, .clear = clear_check};
    if (bytes.size == 0) {
        free(bytes.data);
        return;
    }
    ReplayCheck *check = allocate(1, sizeof *check);
    *check = (ReplayCheck){.bytes = bytes, .course = id.course};
    job_release(&kept->check);
    kept->check = job_start(&kind, check);
    take_check(kept);
}

void replay_download_retry(ReplayDownload *kept)
{
    kept->asked_ms = 0;
}
