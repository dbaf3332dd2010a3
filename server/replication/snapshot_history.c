#include "server/replication/snapshot_history.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { SORT_EVERY = TICK_HZ / 4 };

void snapshot_history_create(SnapshotHistory *history, uint32_t capacity)
{
    *history = (SnapshotHistory){.frames = entity_frames_create(capacity),
                                 .slot_versions = allocate(capacity, sizeof(SlotVersion)),
                                 .sorted = allocate(capacity, sizeof(SortedEntry))};
}

void snapshot_history_destroy(SnapshotHistory *history)
{
    entity_frames_destroy(&history->frames);
    free(history->slot_versions);
    free(history->sorted);
}

const EntityState *snapshot_history_at(const SnapshotHistory *history, uint32_t tick)
{
    return entity_frames_at(&history->frames, tick);
}

static int32_t key_of(const SnapshotHistory *history, const EntityState *entity)
{
    return history->upright ? entity->y : entity->x;
}

static int compare_entries(const void *left, const void *right)
{
    const SortedEntry *a = left;
    const SortedEntry *b = right;
    return a->key != b->key ? a->key - b->key : a->slot - b->slot;
}

static void sort_runs(SnapshotHistory *history, const Room *room, const EntityState *frame)
{
    const Bounds bounds = room_level(room)->geometry.bounds;
    history->upright = bounds.max.y - bounds.min.y > bounds.max.x - bounds.min.x;
    history->sorted_count = 0;
    history->sorted_roster_version = room->roster_version;
    for (uint16_t slot = 0; slot < room->slots_used; slot++)
        if (snapshot_history_has_run(history, slot))
            history->sorted[history->sorted_count++] =
                (SortedEntry){key_of(history, &frame[slot]), slot};
    qsort(history->sorted, history->sorted_count, sizeof(SortedEntry), compare_entries);
}

void snapshot_history_update(SnapshotHistory *history, const Room *room)
{
    const Level *level = room_level(room);
    EntityState *frame = entity_frames_at(&history->frames, room->tick);
    for (uint16_t slot = 0; slot < room->slots_used; slot++) {
        if (slot + 8U < room->slots_used && room->slots[slot + 8])
            prefetch(room->slots[slot + 8],
                     offsetof(Member, own_run.confirmed.race.racers[0].contacts));
        const Member *member = room->slots[slot];
        history->slot_versions[slot] = (SlotVersion){0};
        if (!member || !member->has_run)
            continue;
        Pose pose = game_pose(run_shown(member->run), member->run_seat, level);
        pose.teleports += member->runs_begun;
        frame[slot] = entity_from_pose(slot, &pose);
        history->slot_versions[slot] = (SlotVersion){member->info_serial, member->result_tick};
    }
    if (history->sorted_roster_version != room->roster_version || room->tick % SORT_EVERY == 0)
        sort_runs(history, room, frame);
}

uint32_t snapshot_history_sorted_position(const SnapshotHistory *history, const EntityState *entity)
{
    const SortedEntry wanted = {key_of(history, entity), entity->slot};
    uint32_t low = 0;
    for (uint32_t high = history->sorted_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (compare_entries(&history->sorted[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
