#include "shared/sim/props.h"

/* A prop that is this far off after a tick has gone through a portal. */
static const double longest_move = 4;

void props_start(Props *props, const PropLayout *layout)
{
    for (int i = 0; i < layout->prop_count; i++)
        props->bodies[i] = (Prop){.pos = layout->props[i].pos};
    for (int i = 0; i < layout->tie_count; i++)
        props->ties[i] = layout->ties[i];
    props->tie_count = layout->tie_count;
    props->resting = 0;
}

static void single_field(StateStream *stream, float *value)
{
    const bool coarse = stream->coarse;
    double wide = stream->mode == STREAM_READ ? 0 : *value;
    stream->coarse = true;
    stream_real(stream, &wide);
    stream->coarse = coarse;
    if (stream->mode == STREAM_READ)
        *value = (float)wide;
}

static void tie_fields(Tie *tie, uint8_t prop_count, StateStream *stream)
{
    if (stream->mode == STREAM_READ)
        *tie = (Tie){0};
    stream_byte(stream, &tie->from, (uint8_t)(prop_count - 1));
    stream_byte(stream, &tie->to, NO_PROP);
    single_field(stream, &tie->length);
    if (tie->to == NO_PROP) {
        single_field(stream, &tie->x);
        single_field(stream, &tie->y);
    }
    stream->failed |=
        tie->length <= 0 || tie->to == tie->from || (tie->to >= prop_count && tie->to != NO_PROP);
}

void props_serialize(Props *props, const PropLayout *layout, StateStream *stream)
{
    if (layout->prop_count == 0)
        return;
    for (int i = 0; i < layout->prop_count; i++) {
        stream_vec(stream, &props->bodies[i].pos);
        stream_vec(stream, &props->bodies[i].vel);
    }
    stream_byte(stream, &props->tie_count, TIES_MAX);
    for (int i = 0; i < props->tie_count; i++)
        tie_fields(&props->ties[i], layout->prop_count, stream);
    stream_count(stream, &props->resting, (1U << layout->prop_count) - 1);
}

void props_blend(Props *props, const Props *next, double share, const PropLayout *layout)
{
    for (int i = 0; i < layout->prop_count; i++) {
        Prop *prop = &props->bodies[i];
        if (vec_distance(prop->pos, next->bodies[i].pos) > longest_move)
            continue;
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

double tie_span(const Tie *tie, const Props *props)
{
    const Vec2 end = tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : props->bodies[tie->to].pos;
    return vec_distance(props->bodies[tie->from].pos, end);
}
