/* The racer's state, which the parts of its step share. */
#pragma once

#include "shared/sim/input.h"
#include "shared/sim/level.h"
#include "shared/sim/progress.h"
#include "shared/sim/race/circle_mover.h"

#define RACER_RADIUS 0.5

/* Tick counters stop here. */
enum { LONG_AGO = UINT8_MAX };

enum { WRAPS_MAX = 8 };

/* A place that the rope swung from before it caught on a corner. */
typedef struct {
    Vec2 pivot;
    bool clockwise; /* the way that the rope bent, seen from the hook */
} Wrap;

/* The rope's state beyond that in Grappler. The grappler's anchor is the latest pivot, and its
 * length is the part beyond that. */
typedef struct {
    Wrap wraps[WRAPS_MAX]; /* the first one's pivot is the hook */
    uint8_t wrap_count;
    PropIndex prop; /* that the hook holds; the anchor follows its centre */
    uint8_t delay;  /* ticks until the hook may fire */
    bool spent;     /* the rope was tied off: the button must be let go first */
} Rope;

typedef struct {
    Vec2 direction;     /* of the last shot's push */
    uint32_t cooldown;  /* ticks until it can fire again */
    uint32_t dash_left; /* substeps */
} Shotgun;

typedef struct {
    double fatigue; /* 0 is fresh; at 1 the racer cannot crawl */
    int8_t side;    /* of the wall that it clings to: -1 left, 1 right, 0 none */
} WallGrip;

typedef struct {
    Progress progress;
    Grappler body;
    Contacts contacts; /* of the last substep */
    Vec2 spawn;        /* where a respawn puts it */
    double swept;      /* radians swung on the taut rope since hooking */
    uint32_t respawns;
    uint8_t buttons;   /* held in the last tick */
    uint8_t air_ticks; /* since it stood on the ground */
    uint8_t jump_age;  /* ticks since a press of jump that has not been used */
    bool facing_left;
    Rope rope;
    Shotgun shotgun;
    WallGrip grip;
    Props props;
} Racer;

static inline bool racer_is_grounded(const Racer *racer)
{
    return racer->contacts.ground.y > 0;
}
