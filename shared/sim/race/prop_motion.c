#include "shared/sim/race/prop_motion.h"

#include "shared/sim/race/prop_sleep.h"
#include "shared/sim/ticks.h"

#include <stddef.h>

static const double drag_rate = 15; /* per second */

double prop_mass(PropKind kind, const PropTuning *tuning)
{
    const double masses[PROP_KIND_COUNT] = {[PROP_ROCK] = tuning->rock_mass,
                                            [PROP_BALLOON] = tuning->balloon_mass,
                                            [PROP_BALL] = tuning->ball_mass};
    return masses[kind];
}

static ConstraintBody prop_body(Prop *prop, const PropDef *plan, const PropTuning *tuning,
                                const ShapeCache *nearby)
{
    const double bounce = plan->kind == PROP_BALL ? tuning->ball_bounce : 0;
    const double friction =
        plan->kind == PROP_ROCK ? tuning->rock_friction : tuning->rolling_friction;
    return (ConstraintBody){{&prop->pos, &prop->vel, plan->radius, bounce},
                            nearby,
                            NULL,
                            1 / prop_mass(plan->kind, tuning),
                            friction};
}

static void add_tie(AwakeProps *awake_props, const Tie *tie)
{
    const int index = awake_props->tie_count++;
    const ConstraintBody *end =
        tie->to == NO_PROP
            ? post_place(&awake_props->tie_posts[index], (Vec2){tie->x, tie->y}, (Vec2){0, 0})
            : &awake_props->bodies[tie->to];
    awake_props->ties[index] = tie;
    awake_props->tie_ropes[index] =
        constraint_rope(&awake_props->bodies[tie->from], end, tie->length - TIE_MARGIN);
}

void props_gather_awake(AwakeProps *awake_props, Race *race, const Level *level)
{
    awake_props->tie_count = 0;
    awake_props->awake_count = 0;
    if (level->layout.prop_count == 0)
        return;
    Props *props = &race->props;
    const PropSet awake = props_awake(race, level);
    for (int i = 0; i < props->tie_count; i++)
        if (awake >> props->ties[i].from & 1)
            add_tie(awake_props, &props->ties[i]);
    for (PropSet left = awake; left;) {
        const PropIndex i = prop_set_pop(&left);
        awake_props->awake[awake_props->awake_count++] = i;
        const PropDef *plan = &level->layout.props[i];
        Prop *prop = &props->bodies[i];
        const double travel = (vec_length(prop->vel) + 10) * TICK_SECONDS;
        shape_cache_gather(&awake_props->nearby[i], &level->geometry,
                           bounds_around(prop->pos, plan->radius + travel));
        shape_cache_trim(&awake_props->nearby[i]);
        awake_props->bodies[i] =
            prop_body(prop, plan, &level->tuning.props, &awake_props->nearby[i]);
    }
}

void prop_fly(const ConstraintBody *body, PropKind kind, const Tuning *tuning)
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

void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target)
{
    Prop *body = &props->bodies[prop];
    props->resting &= ~(1U << prop);
    body->vel =
        vec_limit(vec_scale(vec_sub(target, body->pos), drag_rate), level->tuning.speed_cap);
}
