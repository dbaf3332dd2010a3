#include "server/replication/interest.h"

#include "server/room/room.h"

#include <stdlib.h>
#include <string.h>

enum {
    CANDIDATES_MAX = 2 * OTHERS_MAX + 2,
    /* Within this, a rival is on screen, and swapping it for a nearer one would only flicker. */
    ON_SCREEN = 24 * POSITION_STEPS,
    SWAPS_MAX = 8,
};

typedef struct {
    SlotList *interest;
    const Room *room;
    const EntityState *frame;
    EntityState centre;
    uint64_t taken[NO_SLOT / 64 + 1];
    uint32_t farthest; /* index in the view, once it is full */
} Shortlist;

static int32_t distance(const Shortlist *choice, uint16_t slot)
{
    return abs(choice->frame[slot].x - choice->centre.x) +
           abs(choice->frame[slot].y - choice->centre.y);
}

static bool is_free_to_take(const Shortlist *choice, uint16_t slot)
{
    const Member *member = choice->room->slots[slot];
    return !(choice->taken[slot / 64] >> slot % 64 & 1) && member && member->has_run;
}

static void mark_taken(Shortlist *choice, uint16_t slot)
{
    choice->taken[slot / 64] |= UINT64_C(1) << slot % 64;
}

static void take(Shortlist *choice, uint16_t slot)
{
    SlotList *interest = choice->interest;
    mark_taken(choice, slot);
    interest->slots[interest->count++] = slot;
    if (interest->count < OTHERS_MAX)
        return;
    choice->farthest = 0;
    for (uint32_t i = 1; i < interest->count; i++)
        if (distance(choice, interest->slots[i]) >
            distance(choice, interest->slots[choice->farthest]))
            choice->farthest = i;
}

static int32_t farthest_distance(const Shortlist *choice)
{
    return distance(choice, choice->interest->slots[choice->farthest]);
}

static void swap_in(Shortlist *choice, uint16_t slot)
{
    SlotList *interest = choice->interest;
    memmove(&interest->slots[choice->farthest], &interest->slots[choice->farthest + 1],
            (--interest->count - choice->farthest) * sizeof *interest->slots);
    take(choice, slot);
}

static void take_neighbours(Shortlist *choice)
{
    const SnapshotHistory *history = &choice->room->history;
    const int middle = (int)snapshot_history_sorted_position(history, &choice->centre);
    int swaps = 0;
    for (int step = 0; step < CANDIDATES_MAX && swaps < SWAPS_MAX; step++) {
        const bool full = choice->interest->count == OTHERS_MAX;
        if (full && farthest_distance(choice) <= ON_SCREEN)
            return;
        const int index = middle + (step % 2 == 0 ? step / 2 : -1 - step / 2);
        if (index < 0 || index >= (int)history->sorted_count)
            continue;
        const uint16_t slot = history->sorted[index].slot;
        if (!is_free_to_take(choice, slot))
            continue;
        if (!full) {
            take(choice, slot);
        } else if (2 * distance(choice, slot) < farthest_distance(choice)) {
            swap_in(choice, slot);
            swaps++;
        }
    }
}

void interest_update(SlotList *interest, const Room *room, const Member *focus)
{
    Shortlist choice = {interest, room, .frame = snapshot_history_at(&room->history, room->tick)};
    if (focus) {
        choice.centre = choice.frame[focus->info.slot];
        mark_taken(&choice, focus->info.slot);
    } else {
        choice.centre = entity_from_pose(0, &(Pose){.pos = room_level(room)->geometry.start});
    }
    const SlotList old = *interest;
    interest->count = 0;
    for (uint32_t i = 0; i < old.count; i++)
        if (is_free_to_take(&choice, old.slots[i]))
            take(&choice, old.slots[i]);
    take_neighbours(&choice);
}
