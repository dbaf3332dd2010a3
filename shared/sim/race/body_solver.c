#include "shared/sim/race/body_solver.h"

#include "shared/sim/race/prop_sleep.h"
#include "shared/sim/race/team_rope.h"
#include "shared/sim/ticks.h"

#include <stddef.h>

enum {
    PASSES = 4,
    ROPE_PASSES = 24, /* more, for ties and team ropes that are still too long */
    PAIRS_MAX = (PROPS_MAX + SEATS_MAX) * (PROPS_MAX + SEATS_MAX - 1) / 2,
};

/* Circles this near may be pushed into each other within the substep. */
static const double contact_margin = 0.05;
/* Anything slower lands dead, so that piles come to rest. */
static const double least_bouncing_speed = 2;
/* A rope that is over its length by more than this is snagged, not swinging. */
static const double spin_gain_max = 1.02;
/* A hook is drawn in this far past its length, so that rope_physics.c does not find it jammed. */
static const double hook_margin = 1e-6;

/* A set of bodies: bit n stands for the BodyId n. */
typedef uint32_t BodySet;

/* One substep's bodies and constraints. Those are contacts and hooks on bodies, then the ties of
 * `awake_props`, and then a team's ropes and its hooks on fixed points. */
typedef struct {
    const AwakeProps *awake_props;
    int constraint_count, first_team_rope;
    ConstraintBody racers[SEATS_MAX];
    Post hooks[SEATS_MAX];
    Constraint constraints[PAIRS_MAX + 2 * SEATS_MAX]; /* a hook and a rope each */
} Solver;

static const ConstraintBody *body_of(const Solver *solver, BodyId body)
{
    return body < NO_BODY ? &solver->awake_props->bodies[body]
                          : &solver->racers[body - FIRST_RACER_BODY];
}

static void add_rope(Solver *solver, const ConstraintBody *a, const ConstraintBody *b,
                     double length)
{
    solver->constraints[solver->constraint_count++] = constraint_rope(a, b, length);
}

static void add_contact(Solver *solver, const ConstraintBody *a, const ConstraintBody *b)
{
    const Vec2 offset = vec_sub(*a->mover.pos, *b->mover.pos);
    const double reach = a->mover.radius + b->mover.radius;
    const double squared = vec_dot(offset, offset);
    if (squared > (reach + contact_margin) * (reach + contact_margin))
        return;
    const Vec2 normal = vec_unit(offset);
    const double closing = vec_dot(vec_sub(*b->mover.vel, *a->mover.vel), normal);
    const double bounce =
        closing > least_bouncing_speed ? max_real(a->mover.bounce, b->mover.bounce) : 0;
    solver->constraints[solver->constraint_count++] =
        (Constraint){CONSTRAINT_CONTACT, a, b, reach, bounce * closing, NULL, NULL};
    /* A racer that is about to be thrown off a prop is not standing on it. */
    if (a->contacts && bounce == 0 && squared <= reach * reach && normal.y >= GROUND_SLOPE)
        a->contacts->ground = normal;
    if (b->contacts && squared <= reach * reach && -normal.y >= GROUND_SLOPE)
        b->contacts->ground = vec_scale(normal, -1);
}

/* There are too few bodies for a broad phase to pay, but most pairs are far apart in x. */
static void add_contacts(Solver *solver, int seats)
{
    const AwakeProps *awake_props = solver->awake_props;
    const ConstraintBody *bodies[PROPS_MAX + SEATS_MAX];
    double xs[PROPS_MAX + SEATS_MAX];
    for (int i = 0; i < awake_props->awake_count + seats; i++) {
        bodies[i] = i < awake_props->awake_count ? &awake_props->bodies[awake_props->awake[i]]
                                                 : &solver->racers[i - awake_props->awake_count];
        xs[i] = bodies[i]->mover.pos->x;
        const double reach = bodies[i]->mover.radius + PROP_RADIUS_MAX + 2 * contact_margin;
        for (int other = 0; other < i; other++)
            if (fabs(xs[i] - xs[other]) <= reach)
                add_contact(solver, bodies[i], bodies[other]);
    }
}

/* The rope's pull between two free bodies. rope_physics.c handles a fixed anchor. */
static void add_hook(Solver *solver, const ConstraintBody *self, Racer *racer, const Tuning *tuning)
{
    const ConstraintBody *held = body_of(solver, racer->rope.held);
    const double length = racer->body.rope_length;
    if (tuning->rope_stiffness == 0)
        add_rope(solver, self, held, length);
    const Vec2 offset = vec_sub(*self->mover.pos, *held->mover.pos);
    const double distance = vec_length(offset);
    if (distance <= max_real(length, RACER_RADIUS))
        return;
    const Vec2 outward = vec_scale(offset, 1 / distance);
    const Vec2 relative = vec_sub(*self->mover.vel, *held->mover.vel);
    const double tangential = vec_cross(outward, relative);
    racer->swept += fabs(tangential) * SUBSTEP_SECONDS / distance;
    if (tuning->rope_stiffness > 0) {
        const double pull = tuning->rope_stiffness * (distance - length) +
                            tuning->rope_damping * vec_dot(relative, outward);
        const double change =
            max_real(pull, 0) * SUBSTEP_SECONDS * (self->inverse_mass + held->inverse_mass);
        /* No more than closes the stretch in one substep, or a stiff spring would fling a light
         * prop. */
        const double most =
            max_real(vec_dot(relative, outward), 0) + (distance - length) * SUBSTEP_HZ;
        constraint_kick(self, held, vec_scale(outward, -min_real(change, most)));
    } else if (tuning->grappler.keep_spin != 0 && distance < length * spin_gain_max) {
        constraint_kick(self, held,
                        vec_scale(vec_left(outward), tangential * (distance / length - 1)));
    }
}

/* Partners can pull a racer out of its hook's circle. The hooks come last, so that they end exact:
 * a swing would gain energy from any excess. */
static void add_team(Solver *solver, const Race *race, const Level *level, const Substep *substep)
{
    for (int i = 0; i < team_rope_count(level); i++)
        solver->constraints[solver->constraint_count++] =
            team_rope_constraint(race, i, substep, &solver->racers[i]);
    for (int seat = 0; seat < level_seats(level) && level->tuning.rope_stiffness == 0; seat++) {
        const Racer *racer = &race->racers[seat];
        if (racer->body.attached && racer->rope.held == NO_BODY)
            add_rope(solver, &solver->racers[seat],
                     post_place(&solver->hooks[seat], racer->body.anchor,
                                racer->rope.part ? substep->anchor_vel[seat] : (Vec2){0, 0}),
                     racer->body.rope_length - hook_margin);
    }
}

static PropSet ends_of_stretched_ties(const AwakeProps *awake_props, const Props *props)
{
    PropSet ends = 0;
    for (int i = 0; i < awake_props->tie_count; i++)
        if (tie_span(awake_props->ties[i], props) > awake_props->ties[i]->length)
            ends |= tie_ends(awake_props->ties[i]);
    return ends;
}

/* Ties override all other constraints. The ends of one that cannot be satisfied stop where they
 * last were, and are returned. */
static PropSet enforce_ties(const AwakeProps *awake_props, Props *props, const Prop *before)
{
    PropSet ends = ends_of_stretched_ties(awake_props, props);
    for (int pass = 0; ends && pass < ROPE_PASSES; pass++) {
        constraints_relax(awake_props->tie_ropes, awake_props->tie_count);
        ends = ends_of_stretched_ties(awake_props, props);
    }
    PropSet stopped = 0;
    for (; ends & ~stopped; ends = ends_of_stretched_ties(awake_props, props)) {
        stopped |= ends;
        for (int i = 0; i < awake_props->awake_count; i++) {
            const PropIndex prop = awake_props->awake[i];
            if (ends >> prop & 1)
                props->bodies[prop] = (Prop){.pos = before[prop].pos};
        }
    }
    return stopped;
}

static bool is_team_stretched(const Race *race, const Level *level)
{
    for (int i = 0; i < team_rope_count(level); i++)
        if (team_rope_span(race, i) > race->team_ropes[i].length)
            return true;
    return false;
}

static void link_up(Solver *solver, Race *race, const Level *level, const Substep *substep)
{
    const int seats = level_seats(level);
    for (int seat = 0; seat < seats; seat++) {
        Racer *racer = &race->racers[seat];
        solver->racers[seat] =
            (ConstraintBody){{&racer->body.pos, &racer->body.vel, RACER_RADIUS, 0},
                             &substep->nearby[seat],
                             &racer->contacts,
                             racer_is_braced(racer, level) ? 0 : 1,
                             0};
    }
    solver->constraint_count = 0;
    add_contacts(solver, seats);
    for (int seat = 0; seat < seats; seat++)
        if (race->racers[seat].rope.held != NO_BODY)
            add_hook(solver, &solver->racers[seat], &race->racers[seat], &level->tuning);
    solver->first_team_rope = solver->constraint_count;
    if (seats > 1)
        add_team(solver, race, level, substep);
}

static bool relax_team(const Solver *solver)
{
    const int count = solver->constraint_count - solver->first_team_rope;
    return count > 0 && constraints_relax(&solver->constraints[solver->first_team_rope], count);
}

/* Returns whether anything moved. */
static bool relax_all(const Solver *solver)
{
    const AwakeProps *awake_props = solver->awake_props;
    bool moved = solver->first_team_rope > 0 &&
                 constraints_relax(solver->constraints, solver->first_team_rope);
    moved |= awake_props->tie_count > 0 &&
             constraints_relax(awake_props->tie_ropes, awake_props->tie_count);
    return relax_team(solver) || moved;
}

void body_solver_run(Race *race, const Level *level, const AwakeProps *awake_props,
                     const Substep *substep)
{
    Props *props = &race->props;
    Prop before[PROPS_MAX];
    for (int i = 0; i < awake_props->awake_count; i++) {
        const PropIndex prop = awake_props->awake[i];
        before[prop] = props->bodies[prop];
        prop_fly(&awake_props->bodies[prop], level->layout.props[prop].kind, &level->tuning);
    }

    Solver solver;
    solver.awake_props = awake_props;
    link_up(&solver, race, level, substep);
    for (int pass = 0; pass < PASSES; pass++)
        if (!relax_all(&solver))
            break;
    for (int pass = 0; pass < ROPE_PASSES && is_team_stretched(race, level); pass++)
        relax_team(&solver);

    /* A prop that is only held still must be free to fall in the next tick. */
    BodySet held = enforce_ties(awake_props, props, before);
    for (Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++) {
        held |= 1U << racer->rope.held;
        if (racer->rope.held != NO_BODY)
            racer->body.anchor = race_body_pos(race, racer->rope.held);
    }
    for (int i = 0; i < awake_props->awake_count; i++) {
        const PropIndex prop = awake_props->awake[i];
        Prop *body = &props->bodies[prop];
        body->vel = vec_limit(body->vel, level->tuning.speed_cap);
        props->resting &= ~(1U << prop);
        if (!(held >> prop & 1) && prop_is_at_rest(&before[prop], body))
            props->resting |= 1U << prop;
    }
}
