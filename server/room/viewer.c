#include "server/room/viewer.h"

#include "server/room/room.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

Viewer *viewer_create(Member *member, Wire *wire)
{
    Viewer *viewer = allocate(1, sizeof *viewer);
    viewer->member = member;
    viewer->wire = wire;
    viewer->snapshot_tick = member->room->tick;
    viewer->named = allocate(member->room->capacity, sizeof *viewer->named);
    return viewer;
}

void viewer_reconnect(Viewer *viewer, Wire *wire)
{
    Member *member = viewer->member;
    for (ParcelKind kind = 0; kind < PARCEL_KIND_COUNT; kind++)
        shipment_cancel(&viewer->shipments[kind]);
    memset(viewer->named, 0, member->room->capacity * sizeof *viewer->named);
    viewer->wire = wire;
    viewer->news = viewer->vote_listing = viewer->vote_edition = viewer->view_cast = 0;
    if (viewer->stamp_tick != 0)
        viewer->snapshot_tick = viewer->stamp_tick;
    member->active = member->room->tick;
    if (member->result_tick != 0)
        wire_send(wire, &(Message){MESSAGE_RESULT, .result = member->result});
    leaderboard_repeat(viewer);
}

bool member_is_connected(const Member *member)
{
    return member->viewer && member->viewer->wire->link;
}

uint32_t member_last_heard(const Member *member)
{
    return member->viewer->stamp_tick != 0 ? member->viewer->stamp_tick : member->joined;
}

PlayerKeys member_keys(const Member *member)
{
    return (PlayerKeys){member->key, member->parent};
}

void viewer_destroy(Viewer *viewer)
{
    if (!viewer)
        return;
    for (ParcelKind kind = 0; kind < PARCEL_KIND_COUNT; kind++)
        shipment_cancel(&viewer->shipments[kind]);
    free(viewer->boards.saved);
    free(viewer->named);
    free(viewer);
}

void viewer_hear(Viewer *viewer, const Inputs *inputs)
{
    const uint32_t tick = viewer->member->room->tick;
    const bool overtaken = (int16_t)(inputs->stamp - viewer->stamp) < 0;
    if (overtaken && viewer->stamp_tick != 0 && tick - viewer->stamp_tick <= ECHO_AGE_MAX)
        return;
    viewer->stamp = inputs->stamp;
    viewer->stamp_tick = tick;
    viewer->wants_state = inputs->wants_state;
    viewer->seen = inputs->has_seen ? tick - (uint16_t)(tick - inputs->seen) : 0;
}

void viewer_fetch(Viewer *viewer, ParcelId id)
{
    const Track *track = room_track(viewer->member->room);
    const bool current = course_hash_equal(id.course, track->course->hash);
    if (current && (id.kind == PARCEL_RECORD || id.kind == PARCEL_BEST))
        leaderboard_fetch(viewer, id.kind);
    else
        shipment_begin(&viewer->shipments[id.kind], id, current ? track->parcels[id.kind] : NULL,
                       viewer->wire);
}

/* The order in which a key steps through the runs: people, then bots, each by arrival. */
static uint64_t turn_of(const Member *member)
{
    return (uint64_t)member->badge.bot << 32 | member->serial;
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
    Viewer *viewer = member->viewer;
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
    viewer->picked = member_ref(picked);
    viewer->searched_cast = 0;
    text_copy(viewer->wanted_name, sizeof viewer->wanted_name, follow->name);
}

static Member *search_by_name(Viewer *viewer, const Room *room)
{
    if (viewer->searched_cast == room->cast)
        return NULL;
    viewer->searched_cast = room->cast;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->has_run && strcmp(member->badge.name, viewer->wanted_name) == 0) {
            viewer->picked = member_ref(member);
            return member;
        }
    }
    return NULL;
}

Member *follow_target(Member *member)
{
    const Room *room = member->room;
    Viewer *viewer = member->viewer;
    if (member->kind != MEMBER_SPECTATOR &&
        !(member->entry.entrant && member->entry.score.finished))
        return NULL;
    Member *target = member_find(room, viewer->picked);
    if (!target)
        target = viewer->wanted_name[0] ? search_by_name(viewer, room)
                                        : member_find(room, room->ranking.featured);
    return target && target != member && target->has_run ? target : NULL;
}
