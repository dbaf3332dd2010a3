/* The replays behind a course's board, kept as fresh as the board itself. */
#include "client/net/session_internal.h"

#include "shared/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static CachedReplay *kept_of(Session *session, DownloadKind kind)
{
    assert(kind == DOWNLOAD_RECORD || kind == DOWNLOAD_BEST);
    return kind == DOWNLOAD_RECORD ? &session->record : &session->best;
}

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

static void take_check(Session *session, CachedReplay *kept)
{
    ReplayCheck *check = job_result(kept->check);
    if (!check)
        return;
    if (check->replay.course) {
        replay_destroy(&kept->replay);
        kept->replay = check->replay;
        check->replay = (Replay){0};
    } else {
        session->connection.rejected++;
    }
    job_release(&kept->check);
}

const Replay *session_replay(Session *session, DownloadKind kind)
{
    CachedReplay *kept = kept_of(session, kind);
    const Board *board = &session->status.board;
    const CourseHash course = session->status.round.hash;
    const uint32_t time_ms = time_on_board(board, kind);
    if (!course_hash_equal(kept->course, course) ||
        (time_ms == 0 && course_hash_equal(board->course, course))) {
        replay_destroy(&kept->replay);
        job_release(&kept->check);
        download_cancel(&session->downloads[kind]);
        *kept = (CachedReplay){.course = course};
    }
    take_check(session, kept);
    if (time_ms != 0 && time_ms != kept->asked_ms && !session->downloads[kind].active &&
        !kept->check && !session->narrow_path) {
        kept->asked_ms = time_ms;
        Message message = download_begin(&session->downloads[kind], (DownloadId){kind, course});
        session_send(session, &message);
    }
    return kept->replay.course ? &kept->replay : NULL;
}

void replay_download_receive(Session *session, DownloadId id, Bytes bytes)
{
    static const JobKind kind = {.work = check_replay, .clear = clear_check};
    if (bytes.size == 0)
        return;
    ReplayCheck *check = allocate(1, sizeof *check);
    check->bytes = (Bytes){memcpy(allocate(bytes.size, 1), bytes.data, bytes.size), bytes.size};
    check->course = id.course;
    CachedReplay *kept = kept_of(session, id.kind);
    job_release(&kept->check);
    kept->check = job_start(&kind, check);
    take_check(session, kept);
}
