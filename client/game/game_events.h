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
    GAME_EVENT_TAUT, /* a team rope has run out with a jerk */
    GAME_EVENT_BRACE,
    GAME_EVENT_DOWN,
    GAME_EVENT_RESCUE,
    GAME_EVENT_THROUGH, /* one seat has passed a gate, and waits for its team */
    GAME_EVENT_PLATE,
    GAME_EVENT_DOOR_OPEN,
    GAME_EVENT_DOOR_SHUT,
    GAME_EVENT_CRACK, /* a crumble has been touched */
    GAME_EVENT_CRUMBLE,
    GAME_EVENT_SPRING,
    GAME_EVENT_BOOST,
    GAME_EVENT_SWITCH,
    GAME_EVENT_PORTAL,
    GAME_EVENT_WIND, /* a racer has entered one */
    GAME_EVENT_ZONE,
    GAME_EVENT_LATCH,
    GAME_EVENT_SEAT,
    GAME_EVENT_SCUFF,
    GAME_EVENT_STRIKE,
    GAME_EVENT_COUNTDOWN,
    GAME_EVENT_GO,
    GAME_EVENT_PING,
    GAME_EVENT_MENU,
    GAME_EVENT_COUNT,
} GameEventKind;

typedef struct {
    GameEventKind kind;
    Vec2 pos;
    Vec2 way;        /* a unit vector: where its debris flies */
    double strength; /* 0..1 */
    int seat;
    double width; /* of a crane's load, along which its debris starts */
} GameEvent;

enum { GAME_EVENTS_MAX = GAME_EVENT_COUNT * SEATS_MAX };

/* At most one of each kind for each seat. */
typedef struct {
    GameEvent items[GAME_EVENTS_MAX];
    int count;
} GameEvents;

/* Its times are ticks of the run, and 0 is never. */
typedef struct {
    Vec2 offset; /* the scene's, when last seen */
    uint32_t corrected_at;
    uint32_t noted_at[GAME_EVENT_COUNT];
    double parting; /* of the team rope to the next seat, in the state before `seen` */
} SeatWatch;

/* All zero has seen nothing. */
typedef struct {
    bool watching;
    uint16_t slot;
    RunState seen;
    uint32_t best_stage; /* a correction may take a stage back for a while */
    SeatWatch seats[SEATS_MAX];
} EventDetector;

/* What the scene's focus has done since the last call. Another run, or a leap in time, gives
 * nothing, and nor does a correction that repeats what was already seen. A partner's move is often
 * learnt by a correction, so one that comes with the press of a button does count. */
GameEvents event_detector_update(EventDetector *detector, const Scene *scene);
