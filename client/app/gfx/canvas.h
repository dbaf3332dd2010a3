/* The draw list: one frame as triangles, in painting order. It needs no window; window.h presents
 * it. */
#pragma once

#include "client/app/gfx/palette.h"
#include "shared/sim/vec.h"

#include <stddef.h>

enum { POLYGON_MAX = 96, PANELS_MAX = 96 };
/* What the full layout needs, in layout units. */
enum { LAYOUT_WIDTH = 960, LAYOUT_HEIGHT = 720 };

/* Maps the coordinates that shapes are given in to pixels. */
typedef struct {
    Vec2 origin;  /* in pixels from the top left */
    double scale; /* pixels per unit */
    bool y_up;
} Transform;

typedef struct {
    float x, y; /* pixels */
    Colour colour;
    float u, v; /* in its batch's texture, 0..1 */
} Vertex;

/* The pictures of a course's art follow each other from the first. */
enum { TEXTURE_NONE, TEXTURE_GLYPHS, TEXTURE_FIRST_PICTURE };

/* The geometry of one draw call. Its indices count from its own first vertex. */
typedef struct {
    size_t first_vertex, vertex_count;
    size_t first_index, index_count;
    uint32_t texture;
} DrawBatch;

/* A part of a thumbnail, which is copied to the screen before the batch of that index. */
typedef struct {
    struct SDL_Surface *thumbnail;
    Bounds pixels, source;
    size_t batch;
} ThumbnailCopy;

/* All zero is an empty canvas. */
typedef struct {
    Vec2 size;      /* pixels */
    double density; /* pixels per point (a CSS pixel, in a browser); 0 counts as 1 */
    Transform space;
    Vertex *vertices;
    uint32_t *indices;
    DrawBatch *batches;
    size_t vertex_count, index_count, batch_count;
    size_t vertex_capacity, index_capacity, batch_capacity;
    ThumbnailCopy *copies;
    size_t copy_count, copy_capacity;
    Bounds panels[PANELS_MAX]; /* declared in this frame, in layout units; see ui/layout.h */
    size_t panel_count;
} Canvas;

Vec2 transform_to_pixels(Transform space, Vec2 point);
Vec2 transform_from_pixels(Transform space, Vec2 pixels);

/* Clears the canvas without freeing its buffers, and selects the layout space. */
void canvas_begin(Canvas *canvas, Vec2 size);
void canvas_release(Canvas *canvas);

/* Selects the layout space, which panels and text use: y runs down from the top left, and a
 * window of 800 by 600 points or more holds the full layout. A smaller one has fewer units, down to
 * 432 by 380, so that its text stays readable. Returns the window's size in those units. */
Vec2 canvas_use_layout(Canvas *canvas);
/* Pixels per layout unit. */
double canvas_layout_scale(const Canvas *canvas);
/* The visible area, in the current space. */
Bounds canvas_visible(const Canvas *canvas);

/* Stretches `source` (0..1) of an opaque picture over `box`. The window keeps a texture for each
 * thumbnail, so it must never change or be freed. */
void canvas_thumbnail(Canvas *canvas, struct SDL_Surface *thumbnail, Bounds source, Bounds box);

/* Antialiased shapes. Those off screen are culled. A polygon must be convex, with either
 * winding. */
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

/* These have no antialiasing, so that adjacent boxes meet without a seam. */
void canvas_box(Canvas *canvas, Bounds box, Colour colour);
void canvas_gradient(Canvas *canvas, Bounds box, Colour at_min_y, Colour at_max_y);
void canvas_flat_polygon(Canvas *canvas, const Vec2 *points, size_t count, Colour colour);
/* A convex quadrilateral, with a colour at each corner. */
void canvas_shaded(Canvas *canvas, const Vec2 points[4], const Colour colours[4]);

/* For text_draw.h: copies `source` (0..1) of the atlas to `pixels`. */
void canvas_glyph(Canvas *canvas, Bounds pixels, Bounds source, Colour colour);
/* Maps the places `source` (0..1) of one of the art's pictures to the corners `pixels`. */
void canvas_picture(Canvas *canvas, uint32_t picture, const Vec2 pixels[4], const Vec2 source[4],
                    Colour tint);
