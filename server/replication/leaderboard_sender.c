#include "server/replication/leaderboard_sender.h"

#include "server/room/qualifying.h"
#include "shared/base/memory.h"

enum { BOARD_EVERY = TICK_HZ };

void leaderboard_fetch_best(ClientView *view)
{
    const Member *member = view->member;
    const Course *course = room_course(member->room)->course;
    LeaderboardSync *sync = &view->boards;
    if (sync->awaits_best && course_hash_equal(sync->best_course, course->hash))
        return;
    sync->awaits_best = true;
    sync->best_course = course->hash;
    records_fetch_best(member->room->records, member->ticket, course,
                       &(Author){.key = member->keys.key, .bot = member->info.bot});
}

static void send_best(ClientView *view, RecordOutcome *outcome)
{
    LeaderboardSync *sync = &view->boards;
    if (!view->peer_channel || !sync->awaits_best ||
        !course_hash_equal(sync->best_course, outcome->course))
        return;
    sync->awaits_best = false;
    SharedBuffer *buffer = outcome->replay.data ? shared_buffer_create(outcome->replay) : NULL;
    outcome->replay = (Bytes){0};
    file_transfer_begin(&view->transfers[DOWNLOAD_BEST],
                        (DownloadId){DOWNLOAD_BEST, outcome->course}, buffer, view->peer_channel);
    shared_buffer_release(buffer);
}

/* It waits for the client's turn, so that it follows the Result. */
static void queue_saved(LeaderboardSync *sync, SaveResult saved)
{
    sync->saved = reserve(sync->saved, &sync->saved_capacity, sync->saved_count + 1, sizeof saved);
    sync->saved[sync->saved_count++] = saved;
}

void leaderboard_deliver(ClientView *view, RecordOutcome *outcome)
{
    if (outcome->kind == OUTCOME_REPLAY)
        send_best(view, outcome);
    else
        queue_saved(&view->boards, outcome->saved);
}

static void send_board(ClientView *view, const HostedCourse *hosted)
{
    const Member *member = view->member;
    LeaderboardSync *sync = &view->boards;
    sync->hosted = hosted;
    sync->version = hosted->boards->version;
    sync->par_ms = hosted_course_par(hosted);
    sync->tick = member->room->tick;
    const CachedBoard *boards = hosted->boards->records.boards;
    const CachedBoard *own = &boards[member->info.bot];
    const uint32_t own_ms = cached_board_own_best(own, member->keys.key).time_ms;
    Board board = {.course = hosted->course->hash,
                   .people = boards[false].leaders,
                   .bots = boards[true].leaders,
                   .own_place = cached_board_place(own, own_ms),
                   .own_ms = own_ms,
                   .par_ms = sync->par_ms};
    sync->qualifying_version = member->room->qualifying.version;
    if (member->room->qualifying.state != QUALIFYING_NONE)
        qualifying_fill_board(member, &board);
    board_fit(&board);
    peer_channel_send(view->peer_channel, &(Message){MESSAGE_BOARD, .board = board});
}

/* Protocol 1 has no outcome for a held run, so its nearest "not saved" stands in. */
static void send_saved(ClientView *view, SaveResult saved)
{
    if (saved.outcome == SAVE_HELD && view->peer_channel->protocol.version < 2)
        saved.outcome = SAVE_FAILED;
    peer_channel_send(view->peer_channel, &(Message){MESSAGE_SAVE_RESULT, .saved = saved});
}

static void explain_hold(ClientView *view)
{
    const ChatLine chat = {.sender = SENDER_SERVER,
                           .text =
                               "Your run is held for review, as its inputs match another run's. "
                               "It is ranked if a moderator approves it."};
    peer_channel_send(view->peer_channel, &(Message){MESSAGE_CHAT, .chat = chat});
}

void leaderboard_send(ClientView *view)
{
    const Room *room = view->member->room;
    const HostedCourse *hosted = room_course(room);
    LeaderboardSync *sync = &view->boards;
    const uint32_t version = hosted->boards->version;
    const bool changed = sync->version != version || sync->par_ms != hosted_course_par(hosted) ||
                         sync->qualifying_version != room->qualifying.version;
    const bool due = sync->saved_count > 0 || room->tick - sync->tick >= BOARD_EVERY;
    if (version != 0 && (sync->hosted != hosted || (changed && due)))
        send_board(view, hosted);
    for (size_t i = 0; i < sync->saved_count; i++) {
        send_saved(view, sync->saved[i]);
        if (sync->saved[i].outcome == SAVE_HELD)
            explain_hold(view);
    }
    if (sync->saved_count > 0)
        sync->last = sync->saved[sync->saved_count - 1];
    sync->saved_count = 0;
}

void leaderboard_repeat(ClientView *view)
{
    LeaderboardSync *sync = &view->boards;
    sync->hosted = NULL;
    sync->awaits_best = false;
    if (sync->last.start != 0)
        send_saved(view, sync->last);
}
