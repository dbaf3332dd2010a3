#include "server/replication/client_view.h"

#include "server/room/room.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

ClientView *client_view_create(Member *member, PeerChannel *peer_channel)
{
    ClientView *view = allocate(1, sizeof *view);
    view->member = member;
    view->peer_channel = peer_channel;
    view->snapshot_tick = member->room->tick;
    view->named = allocate(member->room->capacity, sizeof *view->named);
    return view;
}

void client_view_reconnect(ClientView *view, PeerChannel *peer_channel)
{
    Member *member = view->member;
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        file_transfer_cancel(&view->transfers[kind]);
    memset(view->named, 0, member->room->capacity * sizeof *view->named);
    view->peer_channel = peer_channel;
    view->round_version = view->vote_options_version = view->vote_version =
        view->interest_roster_version = 0;
    if (view->stamp_tick != 0)
        view->snapshot_tick = view->stamp_tick;
    member->active = member->room->tick;
    if (member->result_tick != 0)
        peer_channel_send(peer_channel, &(Message){MESSAGE_RESULT, .result = member->result});
    leaderboard_repeat(view);
}

bool member_is_connected(const Member *member)
{
    return member->view && member->view->peer_channel->transport;
}

uint32_t member_last_heard(const Member *member)
{
    return member->view->stamp_tick != 0 ? member->view->stamp_tick : member->joined;
}

PlayerKeys member_keys(const Member *member)
{
    return (PlayerKeys){member->key, member->parent};
}

void client_view_destroy(ClientView *view)
{
    if (!view)
        return;
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        file_transfer_cancel(&view->transfers[kind]);
    free(view->boards.saved);
    free(view->named);
    free(view);
}

void client_view_on_inputs(ClientView *view, const InputPacket *inputs)
{
    const uint32_t tick = view->member->room->tick;
    const bool overtaken = (int16_t)(inputs->stamp - view->stamp) < 0;
    if (overtaken && view->stamp_tick != 0 && tick - view->stamp_tick <= ECHO_AGE_MAX)
        return;
    view->stamp = inputs->stamp;
    view->stamp_tick = tick;
    view->wants_state = inputs->wants_state;
    view->seen = inputs->has_seen ? tick - (uint16_t)(tick - inputs->seen) : 0;
}

void client_view_on_download(ClientView *view, DownloadId id)
{
    const HostedCourse *hosted = room_course(view->member->room);
    const bool current = course_hash_equal(id.course, hosted->course->hash);
    if (current && (id.kind == DOWNLOAD_RECORD || id.kind == DOWNLOAD_BEST))
        leaderboard_fetch(view, id.kind);
    else
        file_transfer_begin(&view->transfers[id.kind], id,
                            current ? hosted->downloads[id.kind] : NULL, view->peer_channel);
}

/* The order in which a key steps through the runs: people, then bots, each by arrival. */
static uint64_t turn_of(const Member *member)
{
    return (uint64_t)member->info.bot << 32 | member->serial;
}

static Member *next_in_turn(const Member *watcher, const Member *from, bool forward, bool over)
{
    const Room *room = watcher->room;
    const uint64_t here = from ? turn_of(from) : 0;
    Member *next = NULL;
    uint64_t least = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        /* Unsigned, so that it wraps from the last to the first. */
        const uint64_t gap = (forward ? turn_of(member) - here : here - turn_of(member)) - 1;
        if (member->has_run && member != watcher &&
            member->run.confirmed.progress.finished == over && (!next || gap < least)) {
            next = member;
            least = gap;
        }
    }
    return next;
}

void follow_choose(Member *member, const Follow *follow)
{
    ClientView *view = member->view;
    const Member *picked = NULL;
    if (follow->kind == FOLLOW_SLOT && follow->slot < member->room->slots_used) {
        picked = member->room->slots[follow->slot];
        picked = picked && picked->has_run && picked != member ? picked : NULL;
    } else if (follow->kind == FOLLOW_NEXT || follow->kind == FOLLOW_PREVIOUS) {
        const Member *from = follow_target(member);
        const bool forward = follow->kind == FOLLOW_NEXT;
        picked = next_in_turn(member, from, forward, false);
        picked = picked ? picked : next_in_turn(member, from, forward, true);
    }
    view->picked = member_ref(picked);
    view->searched_roster_version = 0;
    text_copy(view->wanted_name, sizeof view->wanted_name, follow->name);
}

static Member *search_by_name(ClientView *view, const Room *room)
{
    if (view->searched_roster_version == room->roster_version)
        return NULL;
    view->searched_roster_version = room->roster_version;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->has_run && strcmp(member->info.name, view->wanted_name) == 0) {
            view->picked = member_ref(member);
            return member;
        }
    }
    return NULL;
}

Member *follow_target(Member *member)
{
    const Room *room = member->room;
    ClientView *view = member->view;
    if (member->kind != MEMBER_SPECTATOR &&
        !(member->entry.entrant && member->entry.score.finished))
        return NULL;
    Member *target = member_find(room, view->picked);
    if (!target)
        target = view->wanted_name[0] ? search_by_name(view, room)
                                      : member_find(room, room->ranking.featured);
    return target && target != member && target->has_run ? target : NULL;
}
