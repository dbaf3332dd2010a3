#include "server/replication/leaderboard_sender.h"

#include "server/room/room.h"
#include "server/room/viewer.h"
#include "shared/base/memory.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

enum { BOARD_EVERY = TICK_HZ };

/* A member who has left gets a ticket that matches nobody. */
static RecordTicket ticket_of(const Member *member)
{
    if (!member->viewer)
        return (RecordTicket){.slot = NO_SLOT};
    uint64_t *id = &member->viewer->boards.ticket_id;
    while (*id == 0)
        randombytes_buf(id, sizeof *id);
    return (RecordTicket){*id, member->badge.slot};
}

static Author author_of(const Member *member)
{
    Author author = {.key = member->key, .bot = member->badge.bot, .date = time(NULL)};
    text_copy(author.name, sizeof author.name, member->badge.name);
    return author;
}

void leaderboard_submit(Member *member)
{
    records_submit(member->room->records, (Finish){.ticket = ticket_of(member),
                                                   .course = room_track(member->room)->course,
                                                   .author = author_of(member),
                                                   .parent = member->parent,
                                                   .result = member->result,
                                                   .inputs = member->run.inputs});
    member->run.inputs = (InputLog){0};
}

/* Downloads share one copy, which outlives the record if need be. NULL if there is none. */
static Parcel *record_parcel(Track *track)
{
    Parcel **parcel = &track->parcels[PARCEL_RECORD];
    if (track->record_version == track->boards->record_version)
        return *parcel;
    track->record_version = track->boards->record_version;
    parcel_release(*parcel);
    *parcel = NULL;
    const Bytes *replay = &track->boards->records.record_replay;
    if (replay->data && replay->size <= PARCEL_BYTES_MAX)
        *parcel = parcel_create((Bytes){
            memcpy(allocate(replay->size + 1, 1), replay->data, replay->size), replay->size});
    return *parcel;
}

void leaderboard_fetch(Viewer *viewer, ParcelKind kind)
{
    const Member *member = viewer->member;
    Track *track = room_track(member->room);
    const CourseHash course = track->course->hash;
    LeaderboardSync *sync = &viewer->boards;
    if (kind == PARCEL_RECORD) {
        shipment_begin(&viewer->shipments[kind], (ParcelId){kind, course}, record_parcel(track),
                       viewer->wire);
    } else if (!sync->awaits_best || !course_hash_equal(sync->best_course, course)) {
        sync->awaits_best = true;
        sync->best_course = course;
        const Author author = author_of(member);
        records_fetch_best(member->room->records, ticket_of(member), course, &author);
    }
}

static void ship_best(Viewer *viewer, RecordOutcome *outcome)
{
    LeaderboardSync *sync = &viewer->boards;
    if (!sync->awaits_best || !course_hash_equal(sync->best_course, outcome->course))
        return;
    sync->awaits_best = false;
    Parcel *parcel = outcome->replay.data ? parcel_create(outcome->replay) : NULL;
    outcome->replay = (Bytes){0};
    shipment_begin(&viewer->shipments[PARCEL_BEST], (ParcelId){PARCEL_BEST, outcome->course},
                   parcel, viewer->wire);
    parcel_release(parcel);
}

/* It waits for the viewer's turn, so that it follows the Result. */
static void queue_saved(LeaderboardSync *sync, Saved saved)
{
    sync->saved = reserve(sync->saved, &sync->saved_capacity, sync->saved_count + 1, sizeof saved);
    sync->saved[sync->saved_count++] = saved;
}

bool leaderboard_deliver(Room *room, RecordOutcome *outcome)
{
    const RecordTicket ticket = outcome->ticket;
    const Member *member = ticket.slot < room->slots_used ? room->slots[ticket.slot] : NULL;
    Viewer *viewer = member ? member->viewer : NULL;
    if (!viewer || viewer->boards.ticket_id != ticket.id)
        return false;
    if (outcome->kind == OUTCOME_REPLAY)
        ship_best(viewer, outcome);
    else
        queue_saved(&viewer->boards, outcome->saved);
    return true;
}

static void send_board(Viewer *viewer, const Track *track)
{
    const Member *member = viewer->member;
    LeaderboardSync *sync = &viewer->boards;
    sync->track = track;
    sync->version = track->boards->version;
    sync->par_ms = track->par_ms;
    sync->tick = member->room->tick;
    const CachedBoard *boards = track->boards->records.boards;
    const CachedBoard *own = &boards[member->badge.bot];
    const uint32_t own_ms = cached_board_best(own, member->key);
    const Board board = {.course = track->course->hash,
                         .people = boards[false].leaders,
                         .bots = boards[true].leaders,
                         .own_place = cached_board_place(own, own_ms),
                         .own_ms = own_ms,
                         .par_ms = sync->par_ms};
    wire_send(viewer->wire, &(Message){MESSAGE_BOARD, .board = board});
}

void leaderboard_feed(Viewer *viewer)
{
    const Room *room = viewer->member->room;
    const Track *track = room_track(room);
    LeaderboardSync *sync = &viewer->boards;
    const uint32_t version = track->boards->version;
    const bool changed = sync->version != version || sync->par_ms != track->par_ms;
    const bool due = sync->saved_count > 0 || room->tick - sync->tick >= BOARD_EVERY;
    if (version != 0 && (sync->track != track || (changed && due)))
        send_board(viewer, track);
    for (size_t i = 0; i < sync->saved_count; i++)
        wire_send(viewer->wire, &(Message){MESSAGE_SAVED, .saved = sync->saved[i]});
    if (sync->saved_count > 0)
        sync->last = sync->saved[sync->saved_count - 1];
    sync->saved_count = 0;
}

void leaderboard_repeat(Viewer *viewer)
{
    LeaderboardSync *sync = &viewer->boards;
    sync->track = NULL;
    sync->awaits_best = false;
    if (sync->last.start != 0)
        wire_send(viewer->wire, &(Message){MESSAGE_SAVED, .saved = sync->last});
}
