/* The snapshot history, for delta baselines: every run's quantised state in the recent ticks. It is
 * kept once for the room, so that a client's view need only remember which slots it was sent. */
#pragma once

#include "protocol/codec/dead_reckoning.h"
#include "server/room/room_state.h"

typedef struct {
    int32_t key;
    uint16_t slot;
} SortedEntry;

/* Changes when a slot has a new holder or a new result, so that clients are sent those. All zero
 * while the slot has no run. */
typedef struct {
    uint32_t info_serial, result_tick;
} SlotVersion;

typedef struct {
    SlotVersion *slot_versions; /* by slot, as of the present tick */
    EntityFrames frames;
    /* The runs, sorted along the course's longer axis, for finding neighbours. */
    SortedEntry *sorted;
    uint32_t sorted_count, sorted_roster_version;
    bool upright; /* that axis is y */
} SnapshotHistory;

void snapshot_history_create(SnapshotHistory *history, uint32_t capacity);
void snapshot_history_destroy(SnapshotHistory *history);

/* Adds the room's present tick. */
void snapshot_history_update(SnapshotHistory *history, const Room *room);

/* Indexed by slot, and meaningful for those that had a run at `tick`. */
const EntityState *snapshot_history_at(const SnapshotHistory *history, uint32_t tick);
static inline bool snapshot_history_has_run(const SnapshotHistory *history, uint16_t slot)
{
    return history->slot_versions[slot].info_serial != 0;
}

/* The index in `sorted` that `entity` would have. */
uint32_t snapshot_history_sorted_position(const SnapshotHistory *history,
                                          const EntityState *entity);
