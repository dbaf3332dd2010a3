#include "server/records/boards.h"

#include "server/room/room.h"
#include "server/room/viewer.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

enum { BOARD_EVERY = TICK_HZ };

typedef struct {
    Track *track;
    Record first;
} Loading;

static void load_record(void *context, const Record *record)
{
    Loading *loading = context;
    if (loading->first.id == 0)
        loading->first = *record;
    ledger_note(&loading->track->ledgers[record->author.bot], &record->author, record->time_ms);
}

static void set_record_replay(Track *track, Bytes *replay)
{
    parcel_release(track->parcels[PARCEL_RECORD]);
    track->parcels[PARCEL_RECORD] = NULL;
    if (replay->data && replay->size <= PARCEL_BYTES_MAX) {
        track->parcels[PARCEL_RECORD] = parcel_create(*replay);
        *replay = (Bytes){0};
    }
}

bool boards_load(Track *track, Store *store, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(track->ledgers); i++)
        ledger_clear(&track->ledgers[i]);
    track->edition++;
    Loading loading = {.track = track};
    const RecordQuery query = {.course = &track->course->hash};
    if (!store_records(store, query, load_record, &loading, error))
        return false;
    char path[PATH_SIZE];
    Bytes replay = {0};
    if (loading.first.id != 0 && !(store_replay_path(store, &loading.first, path, error) &&
                                   disk_read(path, PARCEL_BYTES_MAX, &replay, error)))
        log_line("warning: the record on %s has no ghost: %s", track->course->name, error->text);
    set_record_replay(track, &replay);
    return true;
}

void boards_copy(Track *track, const Track *from)
{
    for (size_t i = 0; i < COUNT_OF(track->ledgers); i++) {
        ledger_clear(&track->ledgers[i]);
        track->ledgers[i] = ledger_copy(&from->ledgers[i]);
    }
    parcel_release(track->parcels[PARCEL_RECORD]);
    track->parcels[PARCEL_RECORD] = parcel_hold(from->parcels[PARCEL_RECORD]);
    track->edition++;
}

void boards_note(Track *track, const Record *record, Bytes *replay)
{
    const Author *author = &record->author;
    Ledger *ledger = &track->ledgers[author->bot];
    if (!ledger_note(ledger, author, record->time_ms))
        return;
    track->edition++;
    const bool outranked = author->bot && track->ledgers[false].leaders.count > 0;
    if (!outranked && key_equal(ledger->leader_keys[0], author->key))
        set_record_replay(track, replay);
}

void boards_answer(Viewer *viewer, const Track *track, Saved saved)
{
    const Member *member = viewer->member;
    saved.course = track->course->hash;
    if (saved.outcome == SAVED_BEST || saved.outcome == SAVED_NO_BETTER) {
        const Ledger *ledger = &track->ledgers[member->badge.bot];
        saved.best_ms = ledger_best(ledger, member->key);
        saved.place = ledger_place(ledger, saved.best_ms);
    }
    BoardFeed *feed = &viewer->boards;
    feed->saved = reserve(feed->saved, &feed->saved_capacity, feed->saved_count + 1, sizeof(Saved));
    feed->saved[feed->saved_count++] = saved;
}

static void send_board(Viewer *viewer, const Track *track)
{
    const Member *member = viewer->member;
    BoardFeed *feed = &viewer->boards;
    feed->track = track;
    feed->edition = track->edition;
    feed->par_ms = track->par_ms;
    feed->tick = member->room->tick;
    const Ledger *own = &track->ledgers[member->badge.bot];
    const uint32_t own_ms = ledger_best(own, member->key);
    const Board board = {.course = track->course->hash,
                         .people = track->ledgers[false].leaders,
                         .bots = track->ledgers[true].leaders,
                         .own_place = ledger_place(own, own_ms),
                         .own_ms = own_ms,
                         .par_ms = feed->par_ms};
    wire_send(viewer->wire, &(Message){MESSAGE_BOARD, .board = board});
}

void boards_feed(Viewer *viewer)
{
    const Room *room = viewer->member->room;
    const Track *track = room_track(room);
    BoardFeed *feed = &viewer->boards;
    const bool changed = feed->edition != track->edition || feed->par_ms != track->par_ms;
    const bool due = feed->saved_count > 0 || room->tick - feed->tick >= BOARD_EVERY;
    if (feed->track != track || (changed && due))
        send_board(viewer, track);
    for (size_t i = 0; i < feed->saved_count; i++)
        wire_send(viewer->wire, &(Message){MESSAGE_SAVED, .saved = feed->saved[i]});
    if (feed->saved_count > 0)
        feed->last = feed->saved[feed->saved_count - 1];
    feed->saved_count = 0;
}

void boards_repeat(Viewer *viewer)
{
    BoardFeed *feed = &viewer->boards;
    feed->track = NULL;
    feed->loading = NULL;
    if (feed->last.start != 0)
        wire_send(viewer->wire, &(Message){MESSAGE_SAVED, .saved = feed->last});
}

void leaderboard_submit(Member *member)
{
    records_submit(member->room->records, member);
}
