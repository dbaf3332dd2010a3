/* How every run looked in each recent tick in which somebody was fed. Kept once for the room, so
 * that a viewer needs to remember only which slots it was sent. */
#pragma once

#include "protocol/codec/snapshot_delta.h"
#include "server/room/member.h"

enum { SNAPSHOT_HISTORY_TICKS = BASELINE_AGE_MAX + 1 };

typedef struct {
    int32_t key;
    uint16_t slot;
} SortedEntry;

/* Of a member with a run: what tells whether a viewer has more to hear of it. */
typedef struct {
    uint32_t serial, result_tick;
} SlotVersion;

typedef struct {
    SlotVersion *slot_versions; /* by slot, as of the present tick */
    EntityState *states;        /* SNAPSHOT_HISTORY_TICKS rows, each indexed by slot */
    uint32_t capacity;
    /* The runs in a line along the course's longer axis: neighbours are found there. */
    SortedEntry *sorted;
    uint32_t sorted_count, sorted_roster_version;
    bool upright;
} SnapshotHistory;

void snapshot_history_create(SnapshotHistory *history, uint32_t capacity);
void snapshot_history_destroy(SnapshotHistory *history);

/* Adds the room's present tick. */
void snapshot_history_update(Room *room);

/* Indexed by slot, and meaningful for those that had a run at `tick`. */
const EntityState *snapshot_history_at(const SnapshotHistory *history, uint32_t tick);
/* Where in the line something at `entity` would stand. */
uint32_t snapshot_history_sorted_position(const SnapshotHistory *history,
                                          const EntityState *entity);
