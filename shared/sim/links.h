/* Circles that push each other apart and ropes that hold them together. A link acts equally on both
 * ends, so momentum is kept, and moves them only through the mover, so no solid gives way. */
#pragma once

#include "shared/sim/mover.h"

typedef struct {
    Mover mover;
    const Nearby *nearby;
    Contacts *contacts;  /* gains what it is pressed against; may be NULL */
    double inverse_mass; /* 0: a fixed point */
    double friction;     /* against solids */
} LinkBody;

typedef enum { LINK_CONTACT, LINK_ROPE } LinkKind;

typedef struct {
    LinkKind kind;
    const LinkBody *a, *b;
    double distance; /* between the centres: a contact's least, a rope's most */
    double rebound;  /* the speed at which a contact's ends must part */
} Link;

/* Moves the body by `step`, bouncing back with the share `bounce` of its speed into a solid. */
void link_body_move(const LinkBody *body, Vec2 step, double bounce);

/* Adds `change` to the velocity of `a` relative to `b`. */
void link_kick(const LinkBody *a, const LinkBody *b, Vec2 change);

/* Satisfies each link in turn, which may upset earlier ones. Returns whether anything moved. */
bool links_relax(const Link *links, int count);
