/* The constraint solver, for contacts between circles and ropes between them. A constraint acts
 * equally on both ends, so momentum is kept, and moves them only through the mover, so no solid
 * gives way. */
#pragma once

#include "shared/sim/race/circle_mover.h"

typedef struct {
    Mover mover;
    const ShapeCache *nearby;
    Contacts *contacts;  /* receives the normals of the solids that it touches; may be NULL */
    double inverse_mass; /* 0: a fixed point */
    double friction;     /* against solids */
} ConstraintBody;

/* A pulley is a rope that runs round corners, so each end is pulled towards a corner of its own. */
typedef enum { CONSTRAINT_CONTACT, CONSTRAINT_ROPE, CONSTRAINT_PULLEY } ConstraintKind;

typedef struct {
    ConstraintKind kind;
    const ConstraintBody *a, *b;
    double distance; /* between the centres: a contact's least, a rope's most */
    double rebound;  /* the speed at which a contact's ends must part, or a rope's must close */
    const Vec2 *a_corner, *b_corner; /* of a pulley, whose `distance` is to these, added up */
} Constraint;

/* A point that no constraint moves. It points into itself. */
typedef struct {
    ConstraintBody body;
    Vec2 pos, vel;
} Post;

static inline const ConstraintBody *post_place(Post *post, Vec2 pos, Vec2 vel)
{
    post->body = (ConstraintBody){.mover = {&post->pos, &post->vel, 0, 0}};
    post->pos = pos;
    post->vel = vel;
    return &post->body;
}

static inline Constraint constraint_rope(const ConstraintBody *a, const ConstraintBody *b,
                                         double length)
{
    return (Constraint){.kind = CONSTRAINT_ROPE, .a = a, .b = b, .distance = length};
}

/* Moves the body by `step`, bouncing back with the share `bounce` of its speed into a solid. */
void constraint_body_move(const ConstraintBody *body, Vec2 step, double bounce);

/* Adds `change` to the velocity of `a` relative to `b`. */
void constraint_kick(const ConstraintBody *a, const ConstraintBody *b, Vec2 change);

/* Satisfies each constraint in turn, which may upset earlier ones. Returns whether anything moved.
 */
bool constraints_relax(const Constraint *constraints, int count);
