/* Rocks, balloons and rubber balls, and the ties between them. Each run has its own copy. */
#pragma once

#include "shared/sim/geometry.h"
#include "shared/sim/state_stream.h"

#include <stdint.h>

enum { PROPS_MAX = 16, TIES_MAX = 16 };

#define PROP_RADIUS_MIN 0.25
#define PROP_RADIUS_MAX 4.0

/* The values are stored in files: add only at the end. */
typedef enum { PROP_ROCK, PROP_BALLOON, PROP_BALL, PROP_KIND_COUNT } PropKind;

/* A prop's place in its level's list, or NO_PROP. */
typedef uint8_t PropIndex;
enum { NO_PROP = PROPS_MAX };

/* A set of props: bit n stands for prop n. */
typedef uint32_t PropSet;

/* Takes the first prop out of a set that is not empty. */
static inline PropIndex prop_set_pop(PropSet *set)
{
    const PropIndex first = (PropIndex)__builtin_ctz(*set);
    *set &= *set - 1;
    return first;
}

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
} PropDef;

/* The props and ties at the start of a run. */
typedef struct {
    PropDef props[PROPS_MAX];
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
    PropSet resting; /* props that may sleep; clear a prop's bit on moving or untying it */
} Props;

void props_start(Props *props, const PropLayout *layout);
/* A level without props adds no bytes. */
void props_serialize(Props *props, const PropLayout *layout, StateStream *stream);
/* For drawing: moves the props `share` of the way to `next`. */
void props_blend(Props *props, const Props *next, double share, const PropLayout *layout);

/* The first prop that the cast meets, or NO_PROP. */
PropIndex props_cast(const Props *props, const PropLayout *layout, const Cast *cast);

static inline PropSet tie_ends(const Tie *tie)
{
    return 1U << tie->from | (tie->to == NO_PROP ? 0 : 1U << tie->to);
}

/* The distance between the tie's ends. A step never leaves it above the tie's length. */
double tie_span(const Tie *tie, const Props *props);
