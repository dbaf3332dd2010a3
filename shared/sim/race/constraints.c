#include "shared/sim/race/constraints.h"

static const double slop = 1e-7;

/* `blow` is the velocity that solids gave the body; friction takes a share of that from its slide.
 */
static void rub(const ConstraintBody *body, Vec2 blow, Vec2 carry)
{
    if (body->friction == 0 || (blow.x == 0 && blow.y == 0))
        return;
    const Vec2 tangent = vec_left(vec_unit(blow));
    const double slide = vec_dot(vec_sub(*body->mover.vel, carry), tangent);
    const double left = approach(slide, 0, body->friction * vec_length(blow));
    *body->mover.vel = vec_along(*body->mover.vel, tangent, left - slide);
}

static void move_among_solids(const ConstraintBody *body, Vec2 target, double bounce)
{
    const Mover mover = {body->mover.pos, body->mover.vel, body->mover.radius, bounce};
    const Vec2 before = *mover.vel;
    const Contacts met = mover_move(&mover, body->nearby, target);
    rub(body, vec_sub(*mover.vel, before), met.carry);
    if (body->contacts && met.ground.y > 0) {
        body->contacts->ground = met.ground;
        body->contacts->carry = met.carry;
    }
    if (body->contacts && met.wall.x != 0)
        body->contacts->wall = met.wall;
}

inline void constraint_body_move(const ConstraintBody *body, Vec2 step, double bounce)
{
    if (body->inverse_mass == 0)
        return;
    const Vec2 target = vec_add(*body->mover.pos, step);
    if (!mover_glide(&body->mover, body->nearby, target))
        move_among_solids(body, target, bounce);
}

static double share_of(const ConstraintBody *body, const ConstraintBody *other)
{
    return body->inverse_mass == 0
               ? 0
               : body->inverse_mass / (body->inverse_mass + other->inverse_mass);
}

/* How much of a correction each of two bodies takes. */
typedef struct {
    double a, b;
} Shares;

static Shares shares_of(const ConstraintBody *a, const ConstraintBody *b)
{
    return (Shares){share_of(a, b), share_of(b, a)};
}

static void kick(const ConstraintBody *a, const ConstraintBody *b, Vec2 change, Shares shares)
{
    *a->mover.vel = vec_along(*a->mover.vel, change, shares.a);
    *b->mover.vel = vec_along(*b->mover.vel, change, -shares.b);
}

void constraint_kick(const ConstraintBody *a, const ConstraintBody *b, Vec2 change)
{
    kick(a, b, change, shares_of(a, b));
}

static bool relax(const Constraint *constraint)
{
    const ConstraintBody *a = constraint->a;
    const ConstraintBody *b = constraint->b;
    const double sign = constraint->kind == CONSTRAINT_CONTACT ? 1 : -1;
    const Vec2 offset = vec_sub(*a->mover.pos, *b->mover.pos);
    const double error = sign * (constraint->distance - vec_length(offset));
    if (error < -slop)
        return false;
    const Shares shares = shares_of(a, b);
    const Vec2 way = vec_scale(vec_unit(offset), sign); /* in which the constraint moves `a` */
    const double lack = constraint->rebound - vec_dot(vec_sub(*a->mover.vel, *b->mover.vel), way);
    if (lack > 0)
        kick(a, b, vec_scale(way, lack), shares);
    if (error <= slop)
        return false;
    constraint_body_move(a, vec_scale(way, error * shares.a), 0);
    constraint_body_move(b, vec_scale(way, -error * shares.b), 0);
    return true;
}

static bool relax_pulley(const Constraint *pulley)
{
    const ConstraintBody *a = pulley->a;
    const ConstraintBody *b = pulley->b;
    const Vec2 a_offset = vec_sub(*pulley->a_corner, *a->mover.pos);
    const Vec2 b_offset = vec_sub(*pulley->b_corner, *b->mover.pos);
    const double error = vec_length(a_offset) + vec_length(b_offset) - pulley->distance;
    if (error < -slop)
        return false;
    const Shares shares = shares_of(a, b);
    const Vec2 a_way = vec_unit(a_offset), b_way = vec_unit(b_offset);
    const double lack =
        pulley->rebound - vec_dot(*a->mover.vel, a_way) - vec_dot(*b->mover.vel, b_way);
    if (lack > 0) {
        *a->mover.vel = vec_along(*a->mover.vel, a_way, lack * shares.a);
        *b->mover.vel = vec_along(*b->mover.vel, b_way, lack * shares.b);
    }
    if (error <= slop)
        return false;
    constraint_body_move(a, vec_scale(a_way, error * shares.a), 0);
    constraint_body_move(b, vec_scale(b_way, error * shares.b), 0);
    return true;
}

bool constraints_relax(const Constraint *constraints, int count)
{
    bool moved = false;
    for (int i = 0; i < count; i++)
        moved |= constraints[i].kind == CONSTRAINT_PULLEY ? relax_pulley(&constraints[i])
                                                          : relax(&constraints[i]);
    return moved;
}
