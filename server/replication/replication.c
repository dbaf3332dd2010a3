#include "server/replication/replication.h"

#include "server/replication/input_sender.h"
#include "server/replication/leaderboard_sender.h"
#include "server/replication/snapshot_sender.h"
#include "server/room/heat.h"
#include "server/room/heat_copies.h"
#include "server/room/playable.h"
#include "server/room/spectate.h"
#include "server/room/vote.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The pointer to the room's audience, or else the NULL that ends the list. */
static RoomAudience **find_audience(Replication *replication, const Room *room)
{
    RoomAudience **link = &replication->audiences;
    while (*link && (*link)->room != room)
        link = &(*link)->next;
    return link;
}

static RoomAudience *audience_create(Room *room)
{
    RoomAudience *audience = allocate(1, sizeof *audience);
    audience->room = room;
    audience->views = allocate(room->capacity, sizeof(ClientView *));
    snapshot_history_create(&audience->history, room->capacity);
    return audience;
}

static void drop_closest(RoomAudience *audience)
{
    for (int i = 0; i < 2; i++) {
        shared_buffer_release(audience->closest[i]);
        audience->closest[i] = NULL;
    }
}

static void audience_destroy(RoomAudience *audience)
{
    drop_closest(audience);
    download_cache_clear(&audience->downloads);
    snapshot_history_destroy(&audience->history);
    free(audience->views);
    free(audience);
}

ClientView *replication_join(Replication *replication, Room *room, const MemberDef *def,
                             PeerChannel *peer_channel)
{
    Member *member = roster_join(room, def);
    if (!member)
        return NULL;
    playable_note_arrival(member);
    RoomAudience **link = find_audience(replication, room);
    if (!*link)
        *link = audience_create(room);
    ClientView *view = allocate(1, sizeof *view);
    view->member = member;
    view->audience = *link;
    view->peer_channel = peer_channel;
    view->snapshot_tick = room->tick;
    view->named = allocate(room->capacity, sizeof *view->named);
    view->audience->views[member->info.slot] = view;
    view->audience->view_count++;
    return view;
}

static void cancel_transfers(ClientView *view)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        file_transfer_cancel(&view->transfers[kind]);
}

void replication_leave(Replication *replication, ClientView *view)
{
    RoomAudience *audience = view->audience;
    audience->views[view->member->info.slot] = NULL;
    roster_leave(view->member);
    cancel_transfers(view);
    free(view->boards.saved);
    free(view->named);
    free(view);
    if (--audience->view_count > 0)
        return;
    *find_audience(replication, audience->room) = audience->next;
    audience_destroy(audience);
}

void replication_suspend(ClientView *view)
{
    view->peer_channel = NULL;
    roster_set_connected(view->member, false);
}

void replication_resume(ClientView *view, PeerChannel *peer_channel)
{
    Member *member = view->member;
    roster_set_connected(member, true);
    cancel_transfers(view);
    memset(view->named, 0, member->room->capacity * sizeof *view->named);
    view->peer_channel = peer_channel;
    view->round_version = view->vote_options_version = view->vote_version =
        view->interest_roster_version = 0;
    view->team_version = view->team_list_version = view->gathering_version = view->cup_version = 0;
    member->protocol = peer_channel->protocol.version;
    if (view->stamp_tick != 0)
        view->snapshot_tick = view->stamp_tick;
    if (member->result_tick != 0)
        peer_channel_send(peer_channel, &(Message){MESSAGE_RESULT, .result = member->result});
    leaderboard_repeat(view);
}

uint32_t replication_last_heard(const ClientView *view)
{
    return view->stamp_tick != 0 ? view->stamp_tick : view->member->joined;
}

static void send_to_slot(const RoomAudience *audience, uint32_t slot, Message *message)
{
    const ClientView *view = audience->views[slot];
    if (view && view->peer_channel)
        peer_channel_send(view->peer_channel, message);
}

static void send_to_all(const RoomAudience *audience, Message *message)
{
    for (uint32_t slot = 0; slot < audience->room->slots_used; slot++)
        send_to_slot(audience, slot, message);
}

void replication_broadcast(const ClientView *view, Message *message)
{
    send_to_all(view->audience, message);
}

/* They go as chat, which every release of the client shows. */
static void send_notices(const RoomAudience *audience)
{
    const Room *room = audience->room;
    for (size_t i = 0; i < room->notice_count; i++) {
        const RoomNotice *notice = &room->notices[i];
        Message message = {MESSAGE_CHAT, .chat = {.sender = SENDER_SERVER}};
        text_copy(message.chat.text, sizeof message.chat.text, notice->text);
        if (notice->to.serial == 0)
            send_to_all(audience, &message);
        else if (member_find(room, notice->to))
            send_to_slot(audience, notice->to.slot, &message);
    }
}

static void deliver_outcome(const Replication *replication, RecordOutcome *outcome)
{
    for (RoomAudience *audience = replication->audiences; audience; audience = audience->next) {
        heat_copies_note_outcome(audience->room, outcome);
        const Member *member = roster_find_ticket(audience->room, outcome->ticket);
        if (member)
            leaderboard_deliver(audience->views[member->info.slot], outcome);
    }
}

void replication_update(Replication *replication, RecordQueue *records)
{
    for (RoomAudience *audience = replication->audiences; audience; audience = audience->next) {
        audience->chunk_budget = CHUNKS_PER_TICK;
        send_notices(audience);
        snapshot_sender_update(audience);
        input_sender_forward_changes(audience);
    }
    for (RecordOutcome outcome; records_poll(records, &outcome); free(outcome.replay.data))
        deliver_outcome(replication, &outcome);
}

bool replication_sends_in_one_tick(const Replication *replication)
{
    for (const RoomAudience *audience = replication->audiences; audience; audience = audience->next)
        if (audience->room->slots_used > SNAPSHOT_BATCH ||
            level_seats(room_level(audience->room)) > 1)
            return false;
    return true;
}

/* An InputPacket is also the client's ping, and its acknowledgement of snapshots. */
static void note_acknowledgement(ClientView *view, const InputPacket *inputs,
                                 uint32_t overdue_ticks)
{
    const uint32_t tick = view->member->room->tick;
    const bool overtaken = (int16_t)(inputs->stamp - view->stamp) < 0;
    if (overtaken && view->stamp_tick != 0 && tick - view->stamp_tick <= ECHO_AGE_MAX)
        return;
    view->stamp = inputs->stamp;
    view->stamp_tick = tick;
    view->stamp_overdue_ticks = overdue_ticks;
    view->wants_state = inputs->wants_state;
    view->seen = inputs->has_seen ? tick - (uint16_t)(tick - inputs->seen) : 0;
}

RejectReason replication_on_inputs(ClientView *view, const InputPacket *inputs,
                                   uint32_t overdue_ticks)
{
    note_acknowledgement(view, inputs, overdue_ticks);
    return room_take_inputs(view->member, inputs) ? REJECT_NONE : REJECT_OUT_OF_TURN;
}

RejectReason replication_on_seat_inputs(ClientView *view, const SeatInputPacket *inputs)
{
    const RejectReason rejection = replication_on_inputs(view, &inputs->own, 0);
    input_sender_on_ack(view, inputs);
    if (inputs->wants_restart)
        room_take_restart(view->member, &inputs->own);
    return rejection;
}

void replication_on_course_loaded(ClientView *view, uint8_t round)
{
    room_note_course_loaded(view->member, round);
}

void replication_on_ready(ClientView *view, uint8_t round)
{
    heat_note_ready(view->member, round);
}

void replication_on_unready(ClientView *view, uint8_t round)
{
    heat_note_unready(view->member, round);
}

void replication_on_rematch(ClientView *view, uint8_t round)
{
    heat_note_rematch(view->member, round);
}

void replication_on_follow(ClientView *view, const Follow *follow)
{
    spectate_choose(view->member, follow);
}

void replication_on_class_request(ClientView *view, bool wanted)
{
    view->wants_class = wanted;
}

void replication_on_vote(ClientView *view, const Ballot *ballot)
{
    vote_cast(view->member, ballot);
}

/* NULL if there is no such replay. */
static SharedBuffer *closest_replay(RoomAudience *audience, DownloadId id)
{
    const Room *room = audience->room;
    const int which = id.kind == DOWNLOAD_CLOSEST_SECOND;
    const Bytes replay = room->closest.replays[which];
    if (audience->closest_version != room->cup.version)
        drop_closest(audience);
    audience->closest_version = room->cup.version;
    if (!replay.data || replay.size > DOWNLOAD_BYTES_MAX ||
        !course_hash_equal(id.course, room->closest.finish.course))
        return NULL;
    if (!audience->closest[which])
        audience->closest[which] = shared_buffer_copy(replay);
    return audience->closest[which];
}

void replication_on_download(ClientView *view, DownloadId id)
{
    if (id.kind == DOWNLOAD_CLOSEST_FIRST || id.kind == DOWNLOAD_CLOSEST_SECOND) {
        file_transfer_begin(&view->transfers[id.kind], id, closest_replay(view->audience, id),
                            view->peer_channel);
        return;
    }
    const HostedCourse *hosted = room_course(view->member->room);
    const bool current = course_hash_equal(id.course, hosted->course->hash);
    if (current && id.kind == DOWNLOAD_BEST) {
        leaderboard_fetch_best(view);
        return;
    }
    SharedBuffer *file =
        current ? download_cache_get(&view->audience->downloads, hosted, id.kind) : NULL;
    file_transfer_begin(&view->transfers[id.kind], id, file, view->peer_channel);
}
