/* Recent snapshots: the baselines of later ones, and what others are drawn between. */
#pragma once

#include "client/net/scene.h"
#include "protocol/crowd.h"
#include "protocol/message.h"

enum { FRAMES_MAX = 32 };
_Static_assert(FRAMES_MAX *SNAPSHOT_EVERY > BASELINE_AGE_MAX, "every baseline must be kept");

typedef struct {
    uint32_t tick; /* 0: empty */
    uint8_t round;
    bool has_followed;
    FollowedRun followed; /* its state is `followed_state` */
    Crowd crowd;
    RunState followed_state;
} Frame;

typedef struct {
    Frame ring[FRAMES_MAX];
    uint32_t newest;
} Frames;

typedef enum { FRAME_ADDED, FRAME_UNUSABLE, FRAME_MALFORMED } FrameOutcome;

/* `level` is that of the snapshot's round, or NULL if the client does not have it. */
FrameOutcome frames_add(Frames *frames, const Snapshot *snapshot, const Level *level);
const Frame *frames_newest(const Frames *frames);

/* Sets the scene's rivals as of `scene->tick`, and its focus if a run is followed. Of their badges,
 * only the slots. */
void frames_sample(const Frames *frames, uint8_t round, const Level *level, Scene *scene);
