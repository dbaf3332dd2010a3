/* The state of a race and its racers, which the parts of the step share. */
#pragma once

#include "shared/sim/input.h"
#include "shared/sim/level.h"
#include "shared/sim/progress.h"
#include "shared/sim/race/circle_mover.h"

#define RACER_RADIUS 0.5

/* Tick counters stop here. */
enum { LONG_AGO = UINT8_MAX };

enum { WRAPS_MAX = 8 };

/* A place that a hook's rope swung from before it caught on a corner, or a corner of a team rope.
 */
typedef struct {
    Vec2 pivot;
    bool clockwise; /* the way that the rope bent, seen from the hook or the lower seat */
} Wrap;

/* Something that moves and can be hooked: a prop by its PropIndex, or a racer. */
typedef uint8_t BodyId;
enum { NO_BODY = NO_PROP, FIRST_RACER_BODY, BODY_IDS = FIRST_RACER_BODY + SEATS_MAX };

/* The rope's state beyond that in Grappler. The grappler's anchor is the latest pivot, and its
 * length is the part beyond that. */
typedef struct {
    Wrap wraps[WRAPS_MAX]; /* the first one's pivot is the hook */
    uint8_t wrap_count;
    BodyId held;   /* by the hook; the anchor follows its centre */
    uint8_t delay; /* ticks until the hook may fire */
    bool spent;    /* the rope was tied off: the button must be let go first */
    uint8_t part;  /* 1 + the moving part that the hook is in, or 0 */
} Rope;

typedef struct {
    Vec2 direction;     /* of the last shot's push */
    uint32_t cooldown;  /* ticks until it can fire again */
    uint32_t dash_left; /* substeps */
} Shotgun;

typedef struct {
    double fatigue; /* 0 is fresh; at 1 the racer cannot crawl */
    int8_t side;    /* of the wall that it clings to: -1 left, 1 right, 0 none */
    Vec2 carry;     /* that wall's velocity; found afresh in each tick */
} WallGrip;

typedef struct {
    Grappler body;
    Contacts contacts; /* of the last substep */
    Vec2 spawn;        /* where a respawn puts it */
    double swept;      /* radians swung on the taut rope since hooking */
    uint8_t buttons;   /* held in the last tick */
    uint8_t air_ticks; /* since it stood on the ground */
    uint8_t jump_age;  /* ticks since a press of jump that has not been used */
    bool facing_left;
    Rope rope;
    Shotgun shotgun;
    WallGrip grip;

    /* Only in a team: */
    uint32_t stage; /* the gates that it has passed itself, the finish included */
    bool tugged;    /* a team rope on it was taut in the last substep */
    bool down;      /* it has met a hazard, and is helpless until it is hauled out */
    double down_y;  /* where that was */
} Racer;

/* The rope between two neighbouring seats. */
typedef struct {
    Wrap wraps[WRAPS_MAX]; /* the corners that it bends at, from the lower seat's end */
    uint8_t wrap_count;
    double length; /* centre to centre, round those corners */
} TeamRope;

/* One run of a race course: its racers, and the world that they share. */
typedef struct {
    Progress progress;
    uint32_t respawns;
    uint32_t passages[SEATS_MAX]; /* through portals, by seat */
    Racer racers[SEATS_MAX];
    TeamRope team_ropes[SEATS_MAX - 1]; /* [n] joins seat n to the next */
    Props props;
    DeviceStates devices;
    PartClocks clocks;
} Race;

/* What a hook's rope may catch on in a tick. */
typedef struct {
    Vec2 pivot;
    Bounds leeway; /* while the racer stays in it, a rope from `pivot` meets no corner */
    ShapeCache shapes;
} RopeSurroundings;

/* What the parts of one substep share. Each array is by seat. The shapes serve a whole tick. */
typedef struct {
    ShapeCache nearby[SEATS_MAX];
    RopeSurroundings by_hook_rope[SEATS_MAX]; /* unset unless the rope wraps */
    ShapeCache by_team_rope[SEATS_MAX - 1];
    Grappler before[SEATS_MAX];          /* the racers as the substep found them */
    double length_before[SEATS_MAX - 1]; /* and the team ropes */
    Vec2 anchor_vel[SEATS_MAX];          /* of a hook in a moving part */
} Substep;

/* The centre of a body that is not NO_BODY. */
static inline Vec2 race_body_pos(const Race *race, BodyId body)
{
    return body < NO_BODY ? race->props.bodies[body].pos
                          : race->racers[body - FIRST_RACER_BODY].body.pos;
}

/* Where an attached hook is, however its rope bends. */
static inline Vec2 racer_hook_point(const Racer *racer)
{
    return racer->rope.wrap_count > 0 ? racer->rope.wraps[0].pivot : racer->body.anchor;
}

/* Takes the rope away, with no boost. The button must be let go before the hook fires again. */
static inline void racer_lose_rope(Racer *racer)
{
    racer->body = (Grappler){.pos = racer->body.pos, .vel = racer->body.vel};
    racer->rope = (Rope){.held = NO_BODY, .spent = true};
    racer->swept = 0;
}

/* It is no longer standing, clinging or dashing, any of which would undo a throw. */
static inline void racer_take_off(Racer *racer)
{
    racer->contacts = (Contacts){0};
    racer->air_ticks = LONG_AGO;
    racer->grip.side = 0;
    racer->shotgun.dash_left = 0;
}

static inline bool racer_is_grounded(const Racer *racer)
{
    return racer->contacts.ground.y > 0;
}

/* In a team, the climb button holds on: it braces a racer on the ground, lets partners hook it, and
 * turns its reel to the team rope. */
static inline bool racer_holds_on(const Racer *racer, const Level *level)
{
    return (racer->buttons & BUTTON_CLIMB) && level_seats(level) > 1;
}

/* No rope or partner can move a braced racer. */
static inline bool racer_is_braced(const Racer *racer, const Level *level)
{
    return racer_holds_on(racer, level) && racer_is_grounded(racer);
}
