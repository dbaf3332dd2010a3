#include "shared/sim/grappler.h"

#include "library/checked.h"
#include "shared/sim/state_stream.h"

#include <hawser/grappler.h>
#include <stdlib.h>

static const double coordinate_max = 1e9;
static const double step_seconds_max = 0.1;

struct HawserGrappler {
    Tuning tuning;
    Grappler body;
    double swept;
};

HawserGrappler *hawser_grappler_create(void)
{
    const HawserGrappler grappler = {.tuning = tuning_for_kit(KIT_CLASSIC, RULESET_1),
                                     .body = grappler_create((Vec2){0, 0})};
    return hawser_grappler_copy(&grappler);
}

HawserGrappler *hawser_grappler_copy(const HawserGrappler *grappler)
{
    return checked_copy(grappler, sizeof *grappler);
}

void hawser_grappler_destroy(HawserGrappler *grappler)
{
    free(grappler);
}

/* The racer's other keys would do nothing here. */
static const TuningKey *find_key(const char *name)
{
    _Static_assert(offsetof(Tuning, grappler) == 0, "the rope's keys have the lowest offsets");
    const TuningKey *key = tuning_find(GAME_RACE, name);
    return key && key->offset < sizeof(GrapplerTuning) ? key : NULL;
}

HawserStatus hawser_grappler_set_tuning(HawserGrappler *grappler, const char *key, double value)
{
    if (!grappler || !key)
        return HAWSER_NULL_ARGUMENT;
    return checked_set_tuning(&grappler->tuning, find_key(key), value);
}

HawserStatus hawser_grappler_get_tuning(const HawserGrappler *grappler, const char *key,
                                        double *value)
{
    if (!grappler || !key || !value)
        return HAWSER_NULL_ARGUMENT;
    return checked_get_tuning(&grappler->tuning, find_key(key), value);
}

static bool is_bounded(Vec2 vec)
{
    return fabs(vec.x) <= coordinate_max && fabs(vec.y) <= coordinate_max;
}

/* There is no speed cap here, so boost upon boost would otherwise end in infinity. */
static HawserStatus commit(HawserGrappler *grappler, const Grappler *body, double swept)
{
    if (!is_bounded(body->pos) || !is_bounded(body->vel))
        return HAWSER_OUT_OF_RANGE;
    grappler->body = *body;
    grappler->swept = swept;
    return HAWSER_OK;
}

HawserStatus hawser_grappler_place(HawserGrappler *grappler, double x, double y, double vx,
                                   double vy)
{
    if (!grappler)
        return HAWSER_NULL_ARGUMENT;
    Grappler body = grappler->body;
    body.pos = (Vec2){x, y};
    body.vel = (Vec2){vx, vy};
    return commit(grappler, &body, grappler->swept);
}

HawserStatus hawser_grappler_attach(HawserGrappler *grappler, double x, double y)
{
    if (!grappler)
        return HAWSER_NULL_ARGUMENT;
    const Vec2 anchor = {x, y};
    if (!is_bounded(anchor))
        return HAWSER_OUT_OF_RANGE;
    Grappler body = grappler->body;
    if (!grappler_attach(&body, &grappler->tuning.grappler, anchor))
        return HAWSER_OUT_OF_REACH;
    return commit(grappler, &body, 0);
}

HawserStatus hawser_grappler_release(HawserGrappler *grappler, double boost)
{
    if (!grappler)
        return HAWSER_NULL_ARGUMENT;
    if (!within(boost, 0, 1))
        return HAWSER_OUT_OF_RANGE;
    Grappler body = grappler->body;
    grappler_release(&body, &grappler->tuning.grappler, boost);
    return commit(grappler, &body, 0);
}

HawserStatus hawser_grappler_step(HawserGrappler *grappler, double seconds, double move_x,
                                  double reel)
{
    if (!grappler)
        return HAWSER_NULL_ARGUMENT;
    if (!(seconds > 0 && seconds <= step_seconds_max) || !within(move_x, -1, 1) ||
        !within(reel, -1, 1))
        return HAWSER_OUT_OF_RANGE;
    Grappler body = grappler->body;
    const double swept =
        grappler_update(&body, &grappler->tuning.grappler, seconds, (GrapplerInput){move_x, reel});
    return commit(grappler, &body, grappler->swept + swept);
}

double hawser_grappler_read(const HawserGrappler *grappler, HawserGrapplerReading reading)
{
    if (!grappler)
        return NAN;
    const Grappler *body = &grappler->body;
    switch (reading) {
    case HAWSER_GRAPPLER_X:
        return body->pos.x;
    case HAWSER_GRAPPLER_Y:
        return body->pos.y;
    case HAWSER_GRAPPLER_VX:
        return body->vel.x;
    case HAWSER_GRAPPLER_VY:
        return body->vel.y;
    case HAWSER_GRAPPLER_ATTACHED:
        return body->attached;
    case HAWSER_GRAPPLER_ANCHOR_X:
        return body->anchor.x;
    case HAWSER_GRAPPLER_ANCHOR_Y:
        return body->anchor.y;
    case HAWSER_GRAPPLER_ROPE_LENGTH:
        return body->rope_length;
    case HAWSER_GRAPPLER_SWEPT:
        return grappler->swept;
    }
    return NAN;
}

uint64_t hawser_grappler_hash(const HawserGrappler *grappler)
{
    if (!grappler)
        return 0;
    Grappler body = grappler->body;
    double swept = grappler->swept;
    StateStream fields = stream_hasher();
    stream_vec(&fields, &body.pos);
    stream_vec(&fields, &body.vel);
    stream_bool(&fields, &body.attached);
    stream_vec(&fields, &body.anchor);
    stream_real(&fields, &body.rope_length);
    stream_real(&fields, &swept);
    return fields.hash;
}
