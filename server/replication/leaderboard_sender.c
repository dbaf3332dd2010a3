#include "server/replication/leaderboard_sender.h"

#include "server/replication/client_view.h"
#include "server/room/room.h"
#include "shared/base/memory.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

enum { BOARD_EVERY = TICK_HZ };

/* A member who has left gets a ticket that matches nobody. */
static RecordTicket ticket_of(const Member *member)
{
    if (!member->view)
        return (RecordTicket){.slot = NO_SLOT};
    uint64_t *id = &member->view->boards.ticket_id;
    while (*id == 0)
        randombytes_buf(id, sizeof *id);
    return (RecordTicket){*id, member->info.slot};
}

static Author author_of(const Member *member)
{
    Author author = {.key = member->key, .bot = member->info.bot, .date = time(NULL)};
    text_copy(author.name, sizeof author.name, member->info.name);
    return author;
}

void leaderboard_submit(Member *member)
{
    records_submit(member->room->records, (Finish){.ticket = ticket_of(member),
                                                   .course = room_course(member->room)->course,
                                                   .author = author_of(member),
                                                   .parent = member->parent,
                                                   .result = member->result,
                                                   .inputs = member->run.inputs});
    member->run.inputs = (InputLog){0};
}

/* Downloads share one copy, which outlives the record if need be. NULL if there is none. */
static SharedBuffer *record_parcel(HostedCourse *hosted)
{
    SharedBuffer **buffer = &hosted->downloads[DOWNLOAD_RECORD];
    if (hosted->record_version == hosted->boards->record_version)
        return *buffer;
    hosted->record_version = hosted->boards->record_version;
    shared_buffer_release(*buffer);
    *buffer = NULL;
    const Bytes *replay = &hosted->boards->records.record_replay;
    if (replay->data && replay->size <= DOWNLOAD_BYTES_MAX)
        *buffer = shared_buffer_create((Bytes){
            memcpy(allocate(replay->size + 1, 1), replay->data, replay->size), replay->size});
    return *buffer;
}

void leaderboard_fetch(ClientView *view, DownloadKind kind)
{
    const Member *member = view->member;
    HostedCourse *hosted = room_course(member->room);
    const CourseHash course = hosted->course->hash;
    LeaderboardSync *sync = &view->boards;
    if (kind == DOWNLOAD_RECORD) {
        file_transfer_begin(&view->transfers[kind], (DownloadId){kind, course},
                            record_parcel(hosted), view->peer_channel);
    } else if (!sync->awaits_best || !course_hash_equal(sync->best_course, course)) {
        sync->awaits_best = true;
        sync->best_course = course;
        const Author author = author_of(member);
        records_fetch_best(member->room->records, ticket_of(member), course, &author);
    }
}

static void ship_best(ClientView *view, RecordOutcome *outcome)
{
    LeaderboardSync *sync = &view->boards;
    if (!sync->awaits_best || !course_hash_equal(sync->best_course, outcome->course))
        return;
    sync->awaits_best = false;
    SharedBuffer *buffer = outcome->replay.data ? shared_buffer_create(outcome->replay) : NULL;
    outcome->replay = (Bytes){0};
    file_transfer_begin(&view->transfers[DOWNLOAD_BEST],
                        (DownloadId){DOWNLOAD_BEST, outcome->course}, buffer, view->peer_channel);
    shared_buffer_release(buffer);
}

/* It waits for the viewer's turn, so that it follows the Result. */
static void queue_saved(LeaderboardSync *sync, SaveResult saved)
{
    sync->saved = reserve(sync->saved, &sync->saved_capacity, sync->saved_count + 1, sizeof saved);
    sync->saved[sync->saved_count++] = saved;
}

bool leaderboard_deliver(Room *room, RecordOutcome *outcome)
{
    const RecordTicket ticket = outcome->ticket;
    const Member *member = ticket.slot < room->slots_used ? room->slots[ticket.slot] : NULL;
    ClientView *view = member ? member->view : NULL;
    if (!view || view->boards.ticket_id != ticket.id)
        return false;
    if (outcome->kind == OUTCOME_REPLAY)
        ship_best(view, outcome);
    else
        queue_saved(&view->boards, outcome->saved);
    return true;
}

static void send_board(ClientView *view, const HostedCourse *hosted)
{
    const Member *member = view->member;
    LeaderboardSync *sync = &view->boards;
    sync->hosted = hosted;
    sync->version = hosted->boards->version;
    sync->par_ms = hosted->par_ms;
    sync->tick = member->room->tick;
    const CachedBoard *boards = hosted->boards->records.boards;
    const CachedBoard *own = &boards[member->info.bot];
    const uint32_t own_ms = cached_board_best(own, member->key);
    const Board board = {.course = hosted->course->hash,
                         .people = boards[false].leaders,
                         .bots = boards[true].leaders,
                         .own_place = cached_board_place(own, own_ms),
                         .own_ms = own_ms,
                         .par_ms = sync->par_ms};
    peer_channel_send(view->peer_channel, &(Message){MESSAGE_BOARD, .board = board});
}

void leaderboard_feed(ClientView *view)
{
    const Room *room = view->member->room;
    const HostedCourse *hosted = room_course(room);
    LeaderboardSync *sync = &view->boards;
    const uint32_t version = hosted->boards->version;
    const bool changed = sync->version != version || sync->par_ms != hosted->par_ms;
    const bool due = sync->saved_count > 0 || room->tick - sync->tick >= BOARD_EVERY;
    if (version != 0 && (sync->hosted != hosted || (changed && due)))
        send_board(view, hosted);
    for (size_t i = 0; i < sync->saved_count; i++)
        peer_channel_send(view->peer_channel,
                          &(Message){MESSAGE_SAVE_RESULT, .saved = sync->saved[i]});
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
        peer_channel_send(view->peer_channel, &(Message){MESSAGE_SAVE_RESULT, .saved = sync->last});
}
