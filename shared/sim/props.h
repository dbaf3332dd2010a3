/* Rocks, balloons and rubber balls, and the ties between them. Each run has its own copy. */
#pragma once

#include "shared/sim/vec.h"

#include <stdint.h>

enum { PROPS_MAX = 16, TIES_MAX = 16 };

/* The values are stored in files: add only at the end. */
typedef enum { PROP_ROCK, PROP_BALLOON, PROP_BALL, PROP_KIND_COUNT } PropKind;

/* A prop's place in its level's list, or NO_PROP. */
typedef uint8_t PropIndex;
enum { NO_PROP = PROPS_MAX };

/* A tie draws taut this far short of its length, which leaves its solver room to be inexact. */
#define TIE_MARGIN 0.01

/* A lasting rope from a prop's centre to another's, or to a fixed point. Its reals are singles, so
 * that the fullest state still fits one datagram. */
typedef struct {
    PropIndex from, to; /* `to` is NO_PROP for a fixed point */
    float x, y;         /* the fixed point */
    float length;
} Tie;

typedef struct {
    PropKind kind;
    Vec2 pos;
    double radius;
} PropPlan;

/* What a level starts with. */
typedef struct {
    PropPlan props[PROPS_MAX];
    Tie ties[TIES_MAX];
    uint8_t prop_count, tie_count;
} PropLayout;

typedef struct {
    Vec2 pos, vel;
} Prop;

/* A run's props, in the order of its level's PropLayout. */
typedef struct {
    Prop bodies[PROPS_MAX];
    Tie ties[TIES_MAX];
    uint8_t tie_count;
} Props;
