/* Game events, which trigger effects and sounds. They are detected from how the drawn run changes,
 * so they are the same for a player, a spectator and a replay. */
#pragma once

#include "client/game/scene.h"

typedef enum {
    GAME_EVENT_HOOK,
    GAME_EVENT_RELEASE,
    GAME_EVENT_SHOT,
    GAME_EVENT_JUMP,
    GAME_EVENT_LANDING,
    GAME_EVENT_CHECKPOINT,
    GAME_EVENT_FALL,
    GAME_EVENT_RESPAWN,
    GAME_EVENT_FINISH,
    GAME_EVENT_LATCH,
    GAME_EVENT_SEAT,
    GAME_EVENT_SCUFF,
    GAME_EVENT_STRIKE,
    GAME_EVENT_COUNTDOWN,
    GAME_EVENT_GO,
    GAME_EVENT_MENU,
    GAME_EVENT_COUNT,
} GameEventKind;

typedef struct {
    GameEventKind kind;
    Vec2 pos;
    Vec2 way;        /* a unit vector: where its debris flies */
    double strength; /* 0..1 */
} GameEvent;

/* At most one of each kind. */
typedef struct {
    GameEvent items[GAME_EVENT_COUNT];
    int count;
} GameEvents;

/* All zero has seen nothing. */
typedef struct {
    bool watching;
    uint16_t slot;
    RunState seen;
    double offset;       /* the length of the scene's focus_offset, when last seen */
    uint32_t best_stage; /* a correction may take a stage back for a while */
    uint32_t quiet_until[GAME_EVENT_COUNT]; /* ticks of the run */
} EventDetector;

/* What the scene's focus has done since the last call. Another run, or a leap in time, gives
 * nothing, and nor does a correction that repeats what was already seen. */
GameEvents event_detector_update(EventDetector *detector, const Scene *scene);
