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

static void take_check(ReplayDownload *download)
{
    ReplayCheck *check = job_result(download->check);
    if (!check)
        return;
    if (check->replay.course) {
        replay_destroy(&download->replay);
        download->replay = check->replay;
        check->replay = (Replay){0};
    } else {
        download->rejected++;
    }
    job_release(&download->check);
}

void replay_download_destroy(ReplayDownload *download)
{
    replay_destroy(&download->replay);
    job_release(&download->check);
}

static void start_over(ReplayDownload *download, Downloads *downloads, DownloadId id)
{
    replay_download_destroy(download);
    downloads_cancel(downloads, id.kind);
    *download = (ReplayDownload){.course = id.course, .rejected = download->rejected};
}

const Replay *replay_download_poll(ReplayDownload *download, Downloads *downloads, DownloadId id,
                                   const Board *board)
{
    const uint32_t time_ms = time_on_board(board, id.kind);
    if (time_ms == 0 && course_hash_equal(board->course, id.course))
        start_over(download, downloads, id);
    return replay_download_poll_time(download, downloads, id, time_ms);
}

const Replay *replay_download_poll_time(ReplayDownload *download, Downloads *downloads,
                                        DownloadId id, uint32_t time_ms)
{
    if (!course_hash_equal(download->course, id.course))
        start_over(download, downloads, id);
    take_check(download);
    if (time_ms != 0 && time_ms != download->asked_ms && !downloads->files[id.kind].active &&
        !download->check && !downloads->narrow_path) {
        download->asked_ms = time_ms;
        downloads_begin(downloads, id);
    }
    return download->replay.course ? &download->replay : NULL;
}

void replay_download_receive(ReplayDownload *download, DownloadId id, Bytes bytes)
{
    static const JobKind kind = {.work = check_replay, .clear = clear_check};
    if (bytes.size == 0) {
        free(bytes.data);
        return;
    }
    ReplayCheck *check = allocate(1, sizeof *check);
    *check = (ReplayCheck){.bytes = bytes, .course = id.course};
    job_release(&download->check);
    download->check = job_start(&kind, check);
    take_check(download);
}

void replay_download_retry(ReplayDownload *download)
{
    download->asked_ms = 0;
}
