/* What deserves a flash and a sound. Moments are read from how the drawn run changes, so they are
 * the same for a player, a spectator and a replay. */
#pragma once

#include "client/net/scene.h"

typedef enum {
    MOMENT_HOOK,
    MOMENT_RELEASE,
    MOMENT_SHOT,
    MOMENT_JUMP,
    MOMENT_LANDING,
    MOMENT_CHECKPOINT,
    MOMENT_FALL,
    MOMENT_RESPAWN,
    MOMENT_FINISH,
    MOMENT_LATCH,
    MOMENT_SEAT,
    MOMENT_SCUFF,
    MOMENT_STRIKE,
    MOMENT_COUNTDOWN,
    MOMENT_GO,
    MOMENT_MENU,
    MOMENT_COUNT,
} MomentKind;

typedef struct {
    MomentKind kind;
    Vec2 pos;
    Vec2 way;        /* a unit vector: where its debris flies */
    double strength; /* 0..1 */
} Moment;

/* At most one of each kind. */
typedef struct {
    Moment items[MOMENT_COUNT];
    int count;
} Moments;

/* All zero has seen nothing. */
typedef struct {
    bool watching;
    uint16_t slot;
    RunState seen;
    double offset;                      /* the length of the scene's, when last seen */
    uint32_t best_stage;                /* a correction may take a stage back for a while */
    uint32_t quiet_until[MOMENT_COUNT]; /* ticks of the run */
} Lookout;

/* What the scene's focus has done since the last call. Another run, or a leap in time, gives
 * nothing, and nor does a correction that repeats what was already seen. */
Moments lookout_watch(Lookout *lookout, const Scene *scene);
