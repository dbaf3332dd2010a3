#include "shared/sim/race/prop_motion.h"

#include "shared/sim/race/prop_sleep.h"
#include "shared/sim/ticks.h"

#include <stddef.h>

enum {
    PASSES = 4,
    TIE_PASSES = 24,
    COLUMNS = 16,
    PAIRS_MAX = PROPS_MAX * (PROPS_MAX + 1) / 2, /* the racer's included */
};

/* Circles this near may be pushed into each other within the substep. */
static const double contact_margin = 0.05;
static const double column_width = 8;
/* Anything slower lands dead, so that piles come to rest. */
static const double least_bouncing_speed = 2;
/* A rope that is over its length by more than this is snagged, not swinging. */
static const double spin_gain_max = 1.02;
static const double drag_rate = 15; /* per second */

/* One substep's bodies and constraints. The ties come last. */
typedef struct {
    const AwakeProps *awake_props;
    ConstraintBody racer;
    ConstraintBody posts[TIES_MAX];
    Prop post_states[TIES_MAX];
    Constraint constraints[PAIRS_MAX + 1 + TIES_MAX];
    int constraint_count;
} Scene;

static ConstraintBody prop_body(Prop *prop, const PropDef *plan, const PropTuning *tuning,
                                const ShapeCache *nearby)
{
    const double masses[PROP_KIND_COUNT] = {[PROP_ROCK] = tuning->rock_mass,
                                            [PROP_BALLOON] = tuning->balloon_mass,
                                            [PROP_BALL] = tuning->ball_mass};
    const double bounce = plan->kind == PROP_BALL ? tuning->ball_bounce : 0;
    const double friction =
        plan->kind == PROP_ROCK ? tuning->rock_friction : tuning->rolling_friction;
    return (ConstraintBody){{&prop->pos, &prop->vel, plan->radius, bounce},
                            nearby,
                            NULL,
                            1 / masses[plan->kind],
                            friction};
}

void props_gather_awake(AwakeProps *awake_props, Racer *racer, const Level *level)
{
    awake_props->tie_count = 0;
    awake_props->awake_count = 0;
    if (level->layout.prop_count == 0)
        return;
    Props *props = &racer->props;
    const PropSet awake = props_awake(racer, level);
    for (int i = 0; i < props->tie_count; i++)
        if (awake >> props->ties[i].from & 1)
            awake_props->ties[awake_props->tie_count++] = &props->ties[i];
    for (PropIndex i = 0; awake >> i; i++) {
        if (!(awake >> i & 1))
            continue;
        awake_props->awake[awake_props->awake_count++] = i;
        const PropDef *plan = &level->layout.props[i];
        Prop *prop = &props->bodies[i];
        const double travel = (vec_length(prop->vel) + 10) * TICK_SECONDS;
        shape_cache_gather(&awake_props->nearby[i], &level->geometry,
                           bounds_around(prop->pos, plan->radius + travel));
        awake_props->bodies[i] =
            prop_body(prop, plan, &level->tuning.props, &awake_props->nearby[i]);
    }
}

static void fly(const ConstraintBody *body, PropKind kind, const Tuning *tuning)
{
    Vec2 vel = *body->mover.vel;
    if (kind == PROP_BALLOON) {
        const double yield = body->inverse_mass * SUBSTEP_SECONDS;
        vel.y += tuning->props.balloon_lift * yield;
        vel = vec_scale(vel, 1 / (1 + tuning->props.balloon_drag * yield));
    } else {
        vel.y -= tuning->grappler.gravity * SUBSTEP_SECONDS;
    }
    *body->mover.vel = vec_limit(vel, tuning->speed_cap);
    constraint_body_move(body, vec_scale(*body->mover.vel, SUBSTEP_SECONDS), body->mover.bounce);
}

static void add_contact(Scene *scene, const ConstraintBody *a, const ConstraintBody *b)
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
    scene->constraints[scene->constraint_count++] =
        (Constraint){CONSTRAINT_CONTACT, a, b, reach, bounce * closing};
    /* A racer that is about to be thrown off a prop is not standing on it. */
    if (a->contacts && bounce == 0 && squared <= reach * reach && normal.y >= GROUND_SLOPE)
        a->contacts->ground = normal;
}

/* The broad phase. The course is cut into columns, which repeat, and each holds the set of bodies
 * that reach into it. Enters `body` as the set `self`, and returns the bodies that it joins. */
static PropSet enter_columns(PropSet columns[COLUMNS], const ConstraintBody *body, PropSet self)
{
    const double reach = body->mover.radius + contact_margin;
    const int64_t first = (int64_t)((body->mover.pos->x - reach) / column_width);
    const int64_t last = (int64_t)((body->mover.pos->x + reach) / column_width);
    PropSet others = 0;
    for (int64_t i = first; i <= last; i++) {
        PropSet *column = &columns[(uint64_t)i % COLUMNS];
        others |= *column;
        *column |= self;
    }
    return others;
}

static void add_contacts(Scene *scene)
{
    const AwakeProps *awake_props = scene->awake_props;
    PropSet columns[COLUMNS] = {0};
    for (int i = 0; i <= awake_props->awake_count; i++) {
        const PropIndex prop = i < awake_props->awake_count ? awake_props->awake[i] : NO_PROP;
        const ConstraintBody *body = prop == NO_PROP ? &scene->racer : &awake_props->bodies[prop];
        const PropSet others = enter_columns(columns, body, 1U << prop);
        for (int j = 0; others >> j; j++)
            if (others >> j & 1)
                add_contact(scene, body, &awake_props->bodies[j]);
    }
}

/* The rope's pull between two free bodies. rope_physics.c handles a fixed anchor. */
static void add_hook(Scene *scene, Racer *racer, const Tuning *tuning)
{
    const ConstraintBody *self = &scene->racer;
    const ConstraintBody *held = &scene->awake_props->bodies[racer->rope.prop];
    const double length = racer->body.rope_length;
    if (tuning->rope_stiffness == 0)
        scene->constraints[scene->constraint_count++] =
            (Constraint){CONSTRAINT_ROPE, self, held, length, 0};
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

static void add_tie(Scene *scene, const Tie *tie, int index)
{
    Prop *post = &scene->post_states[index];
    *post = (Prop){.pos = {tie->x, tie->y}};
    scene->posts[index] = (ConstraintBody){.mover = {&post->pos, &post->vel, 0, 0}};
    const ConstraintBody *bodies = scene->awake_props->bodies;
    const ConstraintBody *end = tie->to == NO_PROP ? &scene->posts[index] : &bodies[tie->to];
    scene->constraints[scene->constraint_count++] =
        (Constraint){CONSTRAINT_ROPE, &bodies[tie->from], end, tie->length - TIE_MARGIN, 0};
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
static PropSet enforce_ties(const Scene *scene, Props *props, const Prop *before)
{
    const AwakeProps *awake_props = scene->awake_props;
    const Constraint *ties = &scene->constraints[scene->constraint_count - awake_props->tie_count];
    PropSet ends = ends_of_stretched_ties(awake_props, props);
    for (int pass = 0; ends && pass < TIE_PASSES; pass++) {
        constraints_relax(ties, awake_props->tie_count);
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

static void link_up(Scene *scene, Racer *racer, const Level *level)
{
    scene->constraint_count = 0;
    add_contacts(scene);
    if (racer->rope.prop != NO_PROP)
        add_hook(scene, racer, &level->tuning);
    for (int i = 0; i < scene->awake_props->tie_count; i++)
        add_tie(scene, scene->awake_props->ties[i], i);
}

void props_advance(Racer *racer, const Level *level, const AwakeProps *awake_props,
                   const ShapeCache *nearby)
{
    Props *props = &racer->props;
    Prop before[PROPS_MAX];
    for (int i = 0; i < awake_props->awake_count; i++) {
        const PropIndex prop = awake_props->awake[i];
        before[prop] = props->bodies[prop];
        fly(&awake_props->bodies[prop], level->layout.props[prop].kind, &level->tuning);
    }

    Scene scene;
    scene.awake_props = awake_props;
    scene.racer = (ConstraintBody){
        {&racer->body.pos, &racer->body.vel, RACER_RADIUS, 0}, nearby, &racer->contacts, 1, 0};
    link_up(&scene, racer, level);
    for (int pass = 0; pass < PASSES; pass++)
        if (!constraints_relax(scene.constraints, scene.constraint_count))
            break;
    /* A prop that is only held still must be free to fall in the next tick. */
    const PropSet held = enforce_ties(&scene, props, before) | 1U << racer->rope.prop;

    for (int i = 0; i < awake_props->awake_count; i++) {
        const PropIndex prop = awake_props->awake[i];
        Prop *body = &props->bodies[prop];
        body->vel = vec_limit(body->vel, level->tuning.speed_cap);
        props->resting &= ~(1U << prop);
        if (!(held >> prop & 1) && prop_is_at_rest(&before[prop], body))
            props->resting |= 1U << prop;
    }
    if (racer->rope.prop != NO_PROP)
        racer->body.anchor = props->bodies[racer->rope.prop].pos;
}

void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target)
{
    Prop *body = &props->bodies[prop];
    props->resting &= ~(1U << prop);
    body->vel =
        vec_limit(vec_scale(vec_sub(target, body->pos), drag_rate), level->tuning.speed_cap);
}
