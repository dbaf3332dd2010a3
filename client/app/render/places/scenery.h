/* The parts that backdrops and weather are made of. All are in the layout space. */
#pragma once

#include "client/app/render/places/theme.h"
#include "shared/sim/random.h"

/* One stretch of a layer. Its random numbers are the same in every frame. */
typedef struct {
    Vec2 foot; /* its left end, on the horizon */
    double width;
    double now;
    Random *random;
} Plot;

/* A parallax layer: an endless row of plots, each generated from its index. */
typedef struct {
    double drift; /* layout units per metre that the camera moves */
    double plot_width;
    void (*draw)(const Frame *frame, const Plot *plot);
    double wind; /* layout units a second that it moves to the left by itself */
} SceneryLayer;

void scenery_draw_layer(const Frame *frame, const Vista *vista, SceneryLayer layer);

/* From the top of the frame down to the horizon. */
void scenery_draw_sky(const Frame *frame, const Vista *vista, const Colour colours[4]);
/* A layer's drawer. */
void scenery_draw_star(const Frame *frame, const Plot *plot);
/* A light's reflection on the sea, below `x`. */
void scenery_draw_glitter(const Frame *frame, const Vista *vista, double x, Colour colour);

/* Things in the air, which wrap round the frame's edges. */
typedef struct {
    int count;     /* in a frame of the full layout's size */
    Vec2 velocity; /* of the nearest, in layout units a second */
    /* `nearness` is from 0.3 to 1, and `phase` an angle that grows with time. */
    void (*draw)(Canvas *canvas, Vec2 at, double nearness, double phase);
} Flurry;

void scenery_draw_flurry(const Frame *frame, const Vista *vista, Flurry flurry);
