#include "shared/sim/links.h"

static const double slop = 1e-7;

/* `blow` is the velocity that solids gave the body; friction takes a share of that from its slide.
 */
static void rub(const LinkBody *body, Vec2 blow)
{
    if (body->friction == 0 || (blow.x == 0 && blow.y == 0))
        return;
    const Vec2 tangent = vec_left(vec_unit(blow));
    const double slide = vec_dot(*body->mover.vel, tangent);
    const double left = approach(slide, 0, body->friction * vec_length(blow));
    *body->mover.vel = vec_along(*body->mover.vel, tangent, left - slide);
}

static void move_among_solids(const LinkBody *body, Vec2 target, double bounce)
{
    const Mover mover = {body->mover.pos, body->mover.vel, body->mover.radius, bounce};
    const Vec2 before = *mover.vel;
    const Contacts met = mover_move(&mover, body->nearby, target);
    rub(body, vec_sub(*mover.vel, before));
    if (body->contacts && met.ground.y > 0)
        body->contacts->ground = met.ground;
    if (body->contacts && met.wall.x != 0)
        body->contacts->wall = met.wall;
}

inline void link_body_move(const LinkBody *body, Vec2 step, double bounce)
{
    if (body->inverse_mass == 0)
        return;
    const Vec2 target = vec_add(*body->mover.pos, step);
    if (!mover_glide(&body->mover, body->nearby, target))
        move_among_solids(body, target, bounce);
}

static double share_of(const LinkBody *body, const LinkBody *other)
{
    return body->inverse_mass / (body->inverse_mass + other->inverse_mass);
}

inline void link_kick(const LinkBody *a, const LinkBody *b, Vec2 change)
{
    *a->mover.vel = vec_along(*a->mover.vel, change, share_of(a, b));
    *b->mover.vel = vec_along(*b->mover.vel, change, -share_of(b, a));
}

static bool relax(const Link *link)
{
    const LinkBody *a = link->a;
    const LinkBody *b = link->b;
    const double sign = link->kind == LINK_CONTACT ? 1 : -1;
    const Vec2 offset = vec_sub(*a->mover.pos, *b->mover.pos);
    const double error = sign * (link->distance - vec_length(offset));
    if (error < -slop)
        return false;
    const Vec2 way = vec_scale(vec_unit(offset), sign); /* in which the link moves `a` */
    const double lack = link->rebound - vec_dot(vec_sub(*a->mover.vel, *b->mover.vel), way);
    if (lack > 0)
        link_kick(a, b, vec_scale(way, lack));
    if (error <= slop)
        return false;
    link_body_move(a, vec_scale(way, error * share_of(a, b)), 0);
    link_body_move(b, vec_scale(way, -error * share_of(b, a)), 0);
    return true;
}

bool links_relax(const Link *links, int count)
{
    bool moved = false;
    for (int i = 0; i < count; i++)
        moved |= relax(&links[i]);
    return moved;
}
