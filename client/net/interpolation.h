/* Snapshot interpolation. Recent snapshots are buffered, both as the baselines of later deltas and
 * to draw other players between. */
#pragma once

#include "client/game/scene.h"
#include "protocol/codec/dead_reckoning.h"
#include "protocol/codec/message.h"

enum { SNAPSHOTS_KEPT = 32 };
_Static_assert(SNAPSHOTS_KEPT *SNAPSHOT_EVERY > BASELINE_AGE_MAX, "every baseline must be kept");

typedef struct {
    uint32_t tick; /* 0: empty */
    uint8_t round;
    bool has_followed;
    FollowedRun followed; /* its state is `followed_state` */
    TrackedEntities others;
    RunState followed_state;
} ReceivedSnapshot;

typedef struct {
    ReceivedSnapshot ring[SNAPSHOTS_KEPT];
    uint32_t newest;
} SnapshotBuffer;

typedef enum { SNAPSHOT_ADDED, SNAPSHOT_UNUSABLE, SNAPSHOT_MALFORMED } SnapshotOutcome;

/* `level` is that of the snapshot's round, or NULL if the client does not have it. */
SnapshotOutcome snapshot_buffer_add(SnapshotBuffer *snapshots, const Snapshot *snapshot,
                                    Protocol protocol, const Level *level);
const ReceivedSnapshot *snapshot_buffer_newest(const SnapshotBuffer *snapshots);

/* Sets the scene's seat, and the slots of its team. */
void scene_set_crew(Scene *scene, const Crew *crew);

/* Sets the scene's rivals as of `scene->tick`, and its focus if a run is followed. Of each
 * PlayerInfo, only the slot is set. */
void interpolate_scene(const SnapshotBuffer *snapshots, uint8_t round, const Level *level,
                       Scene *scene);
