/* One frame as a list of triangles, in painting order. It needs no window: window.h shows it. */
#pragma once

#include "client/app/gfx/palette.h"
#include "shared/sim/vec.h"

#include <stddef.h>

enum { POLYGON_MAX = 96 };

/* The coordinates that shapes are given in. */
typedef struct {
    Vec2 origin;  /* in pixels from the top left */
    double scale; /* pixels a unit */
    bool y_up;
} Transform;

typedef struct {
    float x, y; /* pixels */
    Colour colour;
    float u, v; /* in the glyph atlas, 0..1 */
} Vertex;

/* What is drawn in one call. Its indices count from its own first vertex. */
typedef struct {
    size_t first_vertex, vertex_count;
    size_t first_index, index_count;
    bool glyphs;
} DrawBatch;

/* All zero is an empty canvas. */
typedef struct {
    Vec2 size; /* pixels */
    Transform space;
    Vertex *vertices;
    uint32_t *indices;
    DrawBatch *batches;
    size_t vertex_count, index_count, batch_count;
    size_t vertex_capacity, index_capacity, batch_capacity;
} Canvas;

Vec2 transform_to_pixels(Transform space, Vec2 point);
Vec2 transform_from_pixels(Transform space, Vec2 pixels);

/* Empties it, keeping its memory, and selects the layout space. */
void canvas_begin(Canvas *canvas, Vec2 size);
void canvas_release(Canvas *canvas);

/* Selects the space of panels and text: y runs down from the top left, and whatever the window,
 * there are at least 960 by 720 units. Returns how many there are. */
Vec2 canvas_use_layout(Canvas *canvas);
/* Pixels a layout unit. */
double canvas_layout_scale(const Canvas *canvas);
/* What is on screen, in the present space. */
Bounds canvas_visible(const Canvas *canvas);

/* Smooth-edged shapes. Those off screen add nothing. A polygon is convex, of either winding. */
void canvas_polygon(Canvas *canvas, const Vec2 *points, size_t count, Colour colour);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Colour colour);
/* Dashes and gaps are each `dash` long. */
void canvas_dashes(Canvas *canvas, Vec2 from, Vec2 to, double width, double dash, Colour colour);
void canvas_circle(Canvas *canvas, Vec2 centre, double radius, Colour colour);
/* `radii.x` lies along the unit vector `axis`. */
void canvas_ellipse(Canvas *canvas, Vec2 centre, Vec2 radii, Vec2 axis, Colour colour);
void canvas_ring(Canvas *canvas, Vec2 centre, double radius, double width, Colour colour);
/* Fades from `colour` in the centre to nothing. */
void canvas_glow(Canvas *canvas, Vec2 centre, double radius, Colour colour);
void canvas_panel(Canvas *canvas, Bounds box, double corner_radius, Colour colour);

/* Hard-edged, so that neighbours meet without a seam. */
void canvas_box(Canvas *canvas, Bounds box, Colour colour);
void canvas_gradient(Canvas *canvas, Bounds box, Colour at_min_y, Colour at_max_y);

/* For text_draw.h: copies `source` (0..1) of the atlas to `pixels`. */
void canvas_glyph(Canvas *canvas, Bounds pixels, Bounds source, Colour colour);
