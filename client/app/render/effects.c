#include "client/app/render/effects.h"

#include "shared/sim/random.h"
#include "shared/sim/trig.h"

typedef enum { DEBRIS_SPARK, DEBRIS_PUFF, DEBRIS_DROP, DEBRIS_CONFETTI } Debris;

typedef struct {
    double seconds;
    const Colour *colour;
    double ring_from, ring_to; /* radii; both 0 for none */
    Debris debris;
    int pieces;
    double speed, spread; /* m/s, and radians either side of the event's direction */
    double width;         /* of the line that the pieces start from */
    double shake, squash;
} Style;

static const Style styles[GAME_EVENT_COUNT] = {
    [GAME_EVENT_HOOK] = {0.35, &palette.sun, 0.3, 1.5, DEBRIS_SPARK, 9, 13, 1.4, .squash = -0.16},
    [GAME_EVENT_RELEASE] = {0.35, &palette.foam, 0.5, 1.4, DEBRIS_PUFF, 5, 6, 0.5, .squash = -0.12},
    [GAME_EVENT_SHOT] = {0.45, &palette.lamp, 0, 0, DEBRIS_SPARK, 12, 30, 0.35, .shake = 4,
                         .squash = 0.2},
    [GAME_EVENT_JUMP] = {0.35, &palette.kerb, 0, 0, DEBRIS_PUFF, 6, 4, 1.6, 0.5, .squash = -0.32},
    [GAME_EVENT_LANDING] = {0.55, &palette.kerb, 0, 0, DEBRIS_PUFF, 14, 9, 1.6, 0.8, .shake = 4,
                            .squash = 0.55},
    [GAME_EVENT_CHECKPOINT] = {0.7, &palette.good, 1.6, 5, DEBRIS_SPARK, 20, 18, PI, .width = 1},
    [GAME_EVENT_FALL] = {0.8, &palette.foam, 0, 0, DEBRIS_DROP, 22, 16, 0.7, 1, .shake = 6},
    [GAME_EVENT_RESPAWN] = {0.45, &palette.ink, 4, 0.5, .squash = 0.4},
    [GAME_EVENT_FINISH] = {2.2, &palette.gold, 1, 16, DEBRIS_CONFETTI, 110, 32, 1.3, 2, .shake = 3},
    [GAME_EVENT_TAUT] = {0.3, &palette.rope, 0, 0, DEBRIS_SPARK, 8, 12, 0.6, .shake = 2,
                         .squash = -0.15},
    [GAME_EVENT_BRACE] = {0.35, &palette.kerb, 0, 0, DEBRIS_PUFF, 6, 4, 1.6, 1.2, .squash = 0.15},
    [GAME_EVENT_DOWN] = {0.7, &palette.danger, 0.5, 3, DEBRIS_DROP, 16, 12, 0.7, 1, .shake = 3},
    [GAME_EVENT_RESCUE] = {0.6, &palette.good, 3, 0.7, DEBRIS_SPARK, 10, 9, 1, .squash = -0.3},
    [GAME_EVENT_THROUGH] = {0.5, &palette.good, 0.8, .ring_to = 2.4},
    [GAME_EVENT_PLATE] = {0.35, &palette.ink, 0.4, .ring_to = 1.6},
    [GAME_EVENT_DOOR_OPEN] = {0.5, &palette.kerb, 0, 0, DEBRIS_PUFF, 10, 4, PI, .width = 0.5},
    [GAME_EVENT_DOOR_SHUT] = {0.4, &palette.lamp, 0, 0, DEBRIS_SPARK, 10, 9, PI, .width = 0.5},
    [GAME_EVENT_CRACK] = {0.4, &palette.rope, 0, 0, DEBRIS_PUFF, 5, 3, PI, .width = 1.5},
    [GAME_EVENT_CRUMBLE] = {0.9, &palette.rope, 0, 0, DEBRIS_DROP, 24, 5, PI, 2.5, .shake = 2},
    [GAME_EVENT_SPRING] = {0.4, &palette.good, 0.5, 2, DEBRIS_SPARK, 8, 16, 0.4, .width = 1},
    [GAME_EVENT_BOOST] = {0.4, &palette.lamp, 0, 0, DEBRIS_SPARK, 14, 30, 0.2, .width = 1},
    [GAME_EVENT_SWITCH] = {0.5, &palette.ink, 0.8, 3, DEBRIS_SPARK, 8, 10, .spread = PI},
    [GAME_EVENT_PORTAL] = {0.45, &palette.ice, 0.5, 3.5, DEBRIS_SPARK, 14, 12, .spread = PI},
    [GAME_EVENT_WIND] = {0.5, &palette.foam, 0, 0, DEBRIS_PUFF, 6, 12, 0.3, .width = 1},
    [GAME_EVENT_ZONE] = {0.45, &palette.ice, 0.6, .ring_to = 1.8},
    [GAME_EVENT_LATCH] = {0.9, &palette.accent, 4, 1, DEBRIS_SPARK, 10, 8, .spread = 1.2},
    [GAME_EVENT_SEAT] = {1.2, &palette.good, 1, 7, DEBRIS_PUFF, 24, 5, 1.6, .shake = 1.5},
    [GAME_EVENT_SCUFF] = {0.9, &palette.accent, 0, 0, DEBRIS_SPARK, 26, 14, 1.6, .shake = 4},
    [GAME_EVENT_STRIKE] = {1.2, &palette.danger, 0, 0, DEBRIS_SPARK, 44, 26, PI, .shake = 10},
};

void effects_add(Effects *effects, GameEvent event)
{
    effects->bursts[effects->added++ % BURSTS_MAX] = (Burst){event, effects->now};
}

static uint32_t burst_count(const Effects *effects)
{
    return effects->added < BURSTS_MAX ? effects->added : BURSTS_MAX;
}

static void draw_confetti(Canvas *canvas, Vec2 at, double age, double left, Random *random)
{
    const Colour colour = palette_member((uint16_t)random_below(random, 256));
    const Vec2 half = vec_scale(trig_direction(age * random_between(random, -9, 9)), 0.2);
    canvas_line(canvas, vec_sub(at, half), vec_add(at, half), 0.22, colour_fade(colour, 4 * left));
}

static void draw_piece(Canvas *canvas, const GameEvent *event, double age, Random random)
{
    static const double falls[] = {
        [DEBRIS_SPARK] = 8, [DEBRIS_PUFF] = -1, [DEBRIS_DROP] = 18, [DEBRIS_CONFETTI] = 5};
    const double drag = 3.5;
    const Style *style = &styles[event->kind];
    const double left = 1 - age / (style->seconds * random_between(&random, 0.55, 1));
    if (left <= 0)
        return;
    const Vec2 way =
        vec_rotate(event->way, trig_direction(style->spread * random_between(&random, -1, 1)));
    const double speed =
        style->speed * random_between(&random, 0.35, 1) * lerp(0.5, 1, event->strength);
    const double kept = exp(-drag * age);
    Vec2 at = vec_along(event->pos, vec_left(event->way),
                        (style->width + event->width) * random_between(&random, -0.5, 0.5));
    at = vec_along(at, way, style->ring_from / 2 + speed * (1 - kept) / drag);
    at.y -= falls[style->debris] * age * age / 2;

    const Colour colour = *style->colour;
    if (style->debris == DEBRIS_SPARK)
        canvas_line(canvas, at, vec_along(at, way, 0.15 + 0.06 * speed * kept), 0.05 + 0.1 * left,
                    colour_fade(colour_mix(colour, palette.ink, left * left), 2 * left));
    else if (style->debris == DEBRIS_PUFF)
        canvas_circle(canvas, at, lerp(0.42, 0.14, left), colour_fade(colour, 0.6 * left));
    else if (style->debris == DEBRIS_DROP)
        canvas_circle(canvas, at, 0.05 + 0.14 * left, colour_fade(colour, 2 * left));
    else
        draw_confetti(canvas, at, age, left, &random);
}

static void draw_burst(const Frame *frame, const GameEvent *event, double age, uint64_t seed)
{
    const Style *style = &styles[event->kind];
    const double left = 1 - age / style->seconds;
    const double travel = frame->reduced_motion ? 0.5 : 1 - left * left * left;
    if (style->ring_to > 0)
        canvas_ring(frame->canvas, event->pos, lerp(style->ring_from, style->ring_to, travel),
                    0.04 + 0.2 * left, colour_fade(*style->colour, left * left));
    const double pieces = style->pieces * lerp(0.4, 1, event->strength);
    for (uint32_t i = 0; i < pieces && !frame->reduced_motion; i++)
        draw_piece(frame->canvas, event, age, (Random){hash_mix(seed, i)});
}

void effects_draw(const Frame *frame, const Effects *effects, double scale)
{
    const Transform world = frame->canvas->space;
    frame->canvas->space.scale *= scale;
    for (uint32_t i = 0; i < burst_count(effects); i++) {
        const Burst *burst = &effects->bursts[i];
        const double age = effects->now - burst->began;
        GameEvent event = burst->event;
        event.pos = vec_scale(event.pos, 1 / scale);
        event.width /= scale;
        if (age < styles[event.kind].seconds)
            draw_burst(frame, &event, age, (uint64_t)(burst->began * 1000));
    }
    frame->canvas->space = world;
}

Vec2 effects_shake(const Effects *effects)
{
    Vec2 shake = {0, 0};
    for (uint32_t i = 0; i < burst_count(effects); i++) {
        const GameEvent *event = &effects->bursts[i].event;
        const double age = effects->now - effects->bursts[i].began;
        const double size = styles[event->kind].shake * event->strength * event->strength;
        shake = vec_along(shake, (Vec2){sin(age * 67), cos(age * 53)}, size * exp(-age / 0.09));
    }
    return shake;
}

double effects_squash(const Effects *effects, int seat)
{
    double squash = 0;
    for (uint32_t i = 0; i < burst_count(effects); i++) {
        const GameEvent *event = &effects->bursts[i].event;
        const double age = effects->now - effects->bursts[i].began;
        if (event->seat != seat)
            continue;
        squash +=
            styles[event->kind].squash * sqrt(event->strength) * exp(-age / 0.11) * cos(age * 19);
    }
    return clamp(squash, -0.35, 0.45);
}
