#include "server/room/spectate.h"

#include "server/room/presence.h"

#include <string.h>

/* The camera stays this long on a finisher. */
enum { LINGER_TICKS = 2 * TICK_HZ };

/* The order in which "next" and "previous" step through the runs: people, then bots, each by
 * arrival. */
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
            member->run->confirmed.progress.finished == over && (!next || gap < least)) {
            next = member;
            least = gap;
        }
    }
    return next;
}

void spectate_choose(Member *member, const Follow *follow)
{
    MemberSpectating *spectating = &member->spectating;
    const Member *picked = NULL;
    if (follow->kind == FOLLOW_SLOT && follow->slot < member->room->slots_used) {
        picked = member->room->slots[follow->slot];
        picked = picked && picked->has_run && picked != member ? picked : NULL;
    } else if (follow->kind == FOLLOW_NEXT || follow->kind == FOLLOW_PREVIOUS) {
        const Member *from = spectate_target(member);
        const bool forward = follow->kind == FOLLOW_NEXT;
        picked = next_in_turn(member, from, forward, false);
        picked = picked ? picked : next_in_turn(member, from, forward, true);
    }
    spectating->picked = member_ref(picked);
    spectating->searched_roster_version = 0;
    text_copy(spectating->wanted_name, sizeof spectating->wanted_name, follow->name);
    presence_note(member);
}

static Member *search_by_name(MemberSpectating *spectating, const Room *room)
{
    if (spectating->searched_roster_version == room->roster_version)
        return NULL;
    spectating->searched_roster_version = room->roster_version;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->has_run &&
            (strcmp(member->info.name, spectating->wanted_name) == 0 ||
             strcmp(member_shown_info(member).name, spectating->wanted_name) == 0)) {
            spectating->picked = member_ref(member);
            return member;
        }
    }
    return NULL;
}

Member *spectate_target(Member *member)
{
    const Room *room = member->room;
    MemberSpectating *spectating = &member->spectating;
    const bool finished =
        member->entry.entrant && (member->rank.score.finished || member_finish_is_held(member));
    if (member->kind != MEMBER_SPECTATOR && !member_is_sidelined(member) && !finished)
        return NULL;
    Member *target = member_find(room, spectating->picked);
    if (!target)
        target = spectating->wanted_name[0] ? search_by_name(spectating, room)
                                            : member_find(room, room->featured);
    return target && target != member && target->has_run ? target : NULL;
}

/* How good a run is to feature: people before bots, and a run in progress before one that is over.
 */
static int appeal(const Member *member)
{
    if (!member || !member->has_run)
        return -1;
    const bool over = member->run->confirmed.progress.finished &&
                      member->room->tick >= member->result_tick + LINGER_TICKS;
    const bool done_with_heat = over && member->entry.entrant;
    return (done_with_heat ? 0 : 8) + (member->info.bot || member->presence.idle ? 0 : 4) +
           (member->kind == MEMBER_SERVER_BOT ? 0 : 2) + (over ? 0 : 1);
}

static void count_watchers(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->spectating.watcher_count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *watcher = room->members[i];
        Member *watched = member_has_client(watcher) ? spectate_target(watcher) : NULL;
        if (watched && watched->spectating.watcher_count++ < WATCHERS_MAX)
            watched->spectating.watchers[watched->spectating.watcher_count - 1] =
                watcher->info.slot;
    }
}

void spectate_update(Room *room, Member *const *ranked, uint16_t count)
{
    const Member *featured = member_find(room, room->featured);
    for (uint16_t i = 0; i < count; i++)
        if (appeal(ranked[i]) > appeal(featured))
            featured = ranked[i];
    room->featured = member_ref(featured);
    count_watchers(room);
}
