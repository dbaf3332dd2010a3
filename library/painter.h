/* Paints smooth-edged shapes, given in metres, into rows of RGB pixels. */
#pragma once

#include "shared/sim/geometry.h"

typedef struct {
    uint8_t *pixels;
    int width, height;
    Vec2 centre;  /* the point in the middle of the picture */
    double scale; /* pixels to a metre */
} Painter;

/* 0xRRGGBBAA. */
typedef uint32_t Paint;

#define PAINT_SOLID 0x5b6b7cffU
#define PAINT_SLICK 0x8fb4c9ffU
#define PAINT_HAZARD 0xe5484d99U
#define PAINT_GOAL 0x3dd6b066U
#define PAINT_ROPE 0xe8e2d0ffU
#define PAINT_PLAYER 0xffb224ffU

/* Fills the picture with sky, and sets the view so that it shows all of `view`. */
void painter_begin(Painter *painter, Bounds view);

/* With round ends, and at least a pixel wide. From a point to itself, it is a disc. */
void painter_line(const Painter *painter, Vec2 from, Vec2 to, double radius, Paint paint);
void painter_rectangle(const Painter *painter, Bounds bounds, Paint paint);
void painter_shape(const Painter *painter, const Shape *shape, Paint paint);
