#include "server/replication/interest.h"

#include "server/room/member_run.h"

#include <stdlib.h>
#include <string.h>

enum {
    CANDIDATES_MAX = 2 * OTHERS_MAX + 2,
    /* A run this near is on screen, so swapping it for a nearer one would make it flicker. */
    ON_SCREEN = 24 * POSITION_STEPS,
    SWAPS_MAX = 8,
};

typedef struct {
    SlotList *interest;
    const SnapshotHistory *history;
    const EntityState *frame;
    EntityState centre;
    uint64_t taken[NO_SLOT / 64 + 1];
    uint32_t farthest; /* an index into the list, once it is full */
} Shortlist;

static int32_t distance(const Shortlist *shortlist, uint16_t slot)
{
    return abs(shortlist->frame[slot].x - shortlist->centre.x) +
           abs(shortlist->frame[slot].y - shortlist->centre.y);
}

static bool is_free_to_take(const Shortlist *shortlist, uint16_t slot)
{
    return !(shortlist->taken[slot / 64] >> slot % 64 & 1) &&
           snapshot_history_has_run(shortlist->history, slot);
}

static void mark_taken(Shortlist *shortlist, uint16_t slot)
{
    shortlist->taken[slot / 64] |= UINT64_C(1) << slot % 64;
}

static void take(Shortlist *shortlist, uint16_t slot)
{
    SlotList *interest = shortlist->interest;
    mark_taken(shortlist, slot);
    interest->slots[interest->count++] = slot;
    if (interest->count < OTHERS_MAX)
        return;
    shortlist->farthest = 0;
    for (uint32_t i = 1; i < interest->count; i++)
        if (distance(shortlist, interest->slots[i]) >
            distance(shortlist, interest->slots[shortlist->farthest]))
            shortlist->farthest = i;
}

static int32_t farthest_distance(const Shortlist *shortlist)
{
    return distance(shortlist, shortlist->interest->slots[shortlist->farthest]);
}

static void swap_in(Shortlist *shortlist, uint16_t slot)
{
    SlotList *interest = shortlist->interest;
    memmove(&interest->slots[shortlist->farthest], &interest->slots[shortlist->farthest + 1],
            (--interest->count - shortlist->farthest) * sizeof *interest->slots);
    take(shortlist, slot);
}

static void take_neighbours(Shortlist *shortlist)
{
    const SnapshotHistory *history = shortlist->history;
    const int middle = (int)snapshot_history_sorted_position(history, &shortlist->centre);
    int swaps = 0;
    for (int step = 0; step < CANDIDATES_MAX && swaps < SWAPS_MAX; step++) {
        const bool full = shortlist->interest->count == OTHERS_MAX;
        if (full && farthest_distance(shortlist) <= ON_SCREEN)
            return;
        const int index = middle + (step % 2 == 0 ? step / 2 : -1 - step / 2);
        if (index < 0 || index >= (int)history->sorted_count)
            continue;
        const uint16_t slot = history->sorted[index].slot;
        if (!is_free_to_take(shortlist, slot))
            continue;
        if (!full) {
            take(shortlist, slot);
        } else if (2 * distance(shortlist, slot) < farthest_distance(shortlist)) {
            swap_in(shortlist, slot);
            swaps++;
        }
    }
}

void interest_update(SlotList *interest, const Room *room, const SnapshotHistory *history,
                     const Member *focus)
{
    Shortlist shortlist = {interest, history, .frame = snapshot_history_at(history, room->tick)};
    if (focus) {
        shortlist.centre = shortlist.frame[focus->info.slot];
        mark_taken(&shortlist, focus->info.slot);
        const Crew crew = member_crew(focus);
        for (int seat = 0; seat < crew.count; seat++)
            mark_taken(&shortlist, crew.slots[seat]);
    } else {
        shortlist.centre = entity_from_pose(0, &(Pose){.pos = room_level(room)->geometry.start});
    }
    const SlotList old = *interest;
    interest->count = 0;
    for (uint32_t i = 0; i < old.count; i++)
        if (is_free_to_take(&shortlist, old.slots[i]))
            take(&shortlist, old.slots[i]);
    take_neighbours(&shortlist);
}
