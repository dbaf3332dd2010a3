#include "shared/sim/props.h"

void props_start(Props *props, const PropLayout *layout)
{
    for (int i = 0; i < layout->prop_count; i++)
        props->bodies[i] = (Prop){.pos = layout->props[i].pos};
    for (int i = 0; i < layout->tie_count; i++)
        props->ties[i] = layout->ties[i];
    props->tie_count = layout->tie_count;
    props->resting = 0;
}

static void single_field(Fields *fields, float *value)
{
    const bool coarse = fields->coarse;
    double wide = fields->mode == FIELDS_READ ? 0 : *value;
    fields->coarse = true;
    fields_real(fields, &wide);
    fields->coarse = coarse;
    if (fields->mode == FIELDS_READ)
        *value = (float)wide;
}

static void tie_fields(Tie *tie, uint8_t prop_count, Fields *fields)
{
    if (fields->mode == FIELDS_READ)
        *tie = (Tie){0};
    fields_byte(fields, &tie->from, (uint8_t)(prop_count - 1));
    fields_byte(fields, &tie->to, NO_PROP);
    single_field(fields, &tie->length);
    if (tie->to == NO_PROP) {
        single_field(fields, &tie->x);
        single_field(fields, &tie->y);
    }
    fields->failed |=
        tie->length <= 0 || tie->to == tie->from || (tie->to >= prop_count && tie->to != NO_PROP);
}

void props_fields(Props *props, const PropLayout *layout, Fields *fields)
{
    if (layout->prop_count == 0)
        return;
    for (int i = 0; i < layout->prop_count; i++) {
        fields_vec(fields, &props->bodies[i].pos);
        fields_vec(fields, &props->bodies[i].vel);
    }
    fields_byte(fields, &props->tie_count, TIES_MAX);
    for (int i = 0; i < props->tie_count; i++)
        tie_fields(&props->ties[i], layout->prop_count, fields);
    fields_count(fields, &props->resting, (1U << layout->prop_count) - 1);
}

void props_blend(Props *props, const Props *next, double share, const PropLayout *layout)
{
    for (int i = 0; i < layout->prop_count; i++) {
        Prop *prop = &props->bodies[i];
        prop->pos = vec_lerp(prop->pos, next->bodies[i].pos, share);
        prop->vel = vec_lerp(prop->vel, next->bodies[i].vel, share);
    }
}

PropIndex props_cast(const Props *props, const PropLayout *layout, const Cast *cast)
{
    PropIndex first = NO_PROP;
    double range = cast->range;
    for (PropIndex i = 0; i < layout->prop_count; i++) {
        const Vec2 offset = vec_sub(props->bodies[i].pos, cast->from);
        const double reach = layout->props[i].radius + cast->radius;
        const double ahead = vec_dot(offset, cast->direction);
        const double aside = vec_cross(offset, cast->direction);
        if (ahead <= 0 || fabs(aside) > reach)
            continue;
        const double distance = ahead - sqrt(reach * reach - aside * aside);
        if (distance < range) {
            first = i;
            range = distance;
        }
    }
    return first;
}

PropSet tie_ends(const Tie *tie)
{
    return 1U << tie->from | (tie->to == NO_PROP ? 0 : 1U << tie->to);
}

double tie_span(const Tie *tie, const Props *props)
{
    const Vec2 end = tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : props->bodies[tie->to].pos;
    return vec_distance(props->bodies[tie->from].pos, end);
}
