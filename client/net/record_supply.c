/* The replays behind a course's board, kept as fresh as the board itself. */
#include "client/net/session_state.h"

#include <assert.h>

static KeptReplay *kept_of(Session *session, ParcelKind kind)
{
    assert(kind == PARCEL_RECORD || kind == PARCEL_BEST);
    return kind == PARCEL_RECORD ? &session->record : &session->best;
}

/* 0 if the board has no such run. */
static uint32_t time_on_board(const Board *board, ParcelKind kind)
{
    const Leaderboard *leaders = board->people.count > 0 ? &board->people : &board->bots;
    return kind == PARCEL_BEST ? board->own_ms : leaders->count > 0 ? leaders->top[0].time_ms : 0;
}

const Replay *session_replay(Session *session, ParcelKind kind)
{
    KeptReplay *kept = kept_of(session, kind);
    const Board *board = &session->status.board;
    const CourseHash course = session->status.round.hash;
    const uint32_t time_ms = time_on_board(board, kind);
    if (!course_hash_equal(kept->course, course) ||
        (time_ms == 0 && course_hash_equal(board->course, course))) {
        replay_destroy(&kept->replay);
        download_cancel(&session->downloads[kind]);
        *kept = (KeptReplay){.course = course};
    }
    if (time_ms != 0 && time_ms != kept->asked_ms && !session->downloads[kind].active) {
        kept->asked_ms = time_ms;
        Message message = download_begin(&session->downloads[kind], (ParcelId){kind, course});
        session_send(session, &message);
    }
    return kept->replay.course ? &kept->replay : NULL;
}

void record_supply_receive(Session *session, ParcelId id, Bytes bytes)
{
    Replay replay;
    RunState state;
    Error unused;
    if (bytes.size == 0)
        return;
    if (!replay_read(&replay, bytes.data, bytes.size, &unused) ||
        !course_hash_equal(replay.course->hash, id.course) || !replay.progress.finished ||
        !replay_verify(&replay, &state, &unused)) {
        replay_destroy(&replay);
        session->connection.rejected++;
        return;
    }
    KeptReplay *kept = kept_of(session, id.kind);
    replay_destroy(&kept->replay);
    kept->replay = replay;
}
