#include "client/app/gfx/canvas.h"

#include "shared/base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Edges fade out over this many pixels, outside the outline so that touching shapes show no gap. */
static const double feather = 1;

Vec2 transform_to_pixels(Transform space, Vec2 point)
{
    return vec_along(space.origin, (Vec2){point.x, space.y_up ? -point.y : point.y}, space.scale);
}

Vec2 transform_from_pixels(Transform space, Vec2 pixels)
{
    const Vec2 point = vec_scale(vec_sub(pixels, space.origin), 1 / space.scale);
    return (Vec2){point.x, space.y_up ? -point.y : point.y};
}

void canvas_begin(Canvas *canvas, Vec2 size)
{
    canvas->panel_count = 0;
    canvas->size = size;
    canvas->vertex_count = canvas->index_count = canvas->batch_count = canvas->copy_count = 0;
    canvas_use_layout(canvas);
}

void canvas_release(Canvas *canvas)
{
    free(canvas->vertices);
    free(canvas->indices);
    free(canvas->batches);
    free(canvas->copies);
    *canvas = (Canvas){0};
}

double canvas_layout_scale(const Canvas *canvas)
{
    const Vec2 size = canvas->size;
    const double full = min_real(size.x / LAYOUT_WIDTH, size.y / LAYOUT_HEIGHT);
    const double readable = (canvas->density > 0 ? canvas->density : 1) * 800 / LAYOUT_WIDTH;
    return clamp(readable, full, min_real(size.x / 432, size.y / 380));
}

Vec2 canvas_use_layout(Canvas *canvas)
{
    canvas->space = (Transform){.scale = canvas_layout_scale(canvas)};
    return transform_from_pixels(canvas->space, canvas->size);
}

static Bounds spanning(Vec2 a, Vec2 b)
{
    return bounds_union((Bounds){a, a}, (Bounds){b, b});
}

Bounds canvas_visible(const Canvas *canvas)
{
    return spanning(transform_from_pixels(canvas->space, (Vec2){0, 0}),
                    transform_from_pixels(canvas->space, canvas->size));
}

static bool on_screen(const Canvas *canvas, Bounds pixels)
{
    return bounds_overlap(pixels, (Bounds){{-feather, -feather}, canvas->size});
}

/* Makes room for a shape. Returns the index that its first vertex will have. */
static size_t reserve_shape(Canvas *canvas, size_t vertices, size_t triangles, uint32_t texture)
{
    canvas->vertices = reserve(canvas->vertices, &canvas->vertex_capacity,
                               canvas->vertex_count + vertices, sizeof(Vertex));
    canvas->indices = reserve(canvas->indices, &canvas->index_capacity,
                              canvas->index_count + 3 * triangles, sizeof(uint32_t));
    if (canvas->batch_count == 0 || canvas->batches[canvas->batch_count - 1].texture != texture) {
        canvas->batches = reserve(canvas->batches, &canvas->batch_capacity, canvas->batch_count + 1,
                                  sizeof(DrawBatch));
        canvas->batches[canvas->batch_count++] =
            (DrawBatch){canvas->vertex_count, 0, canvas->index_count, 0, texture};
    }
    DrawBatch *batch = &canvas->batches[canvas->batch_count - 1];
    batch->vertex_count += vertices;
    batch->index_count += 3 * triangles;
    return canvas->vertex_count - batch->first_vertex;
}

static Vertex *add_vertex(Canvas *canvas, Vec2 pixels, Colour colour)
{
    Vertex *vertex = &canvas->vertices[canvas->vertex_count++];
    *vertex = (Vertex){(float)pixels.x, (float)pixels.y, colour, 0, 0};
    return vertex;
}

static void add_triangle(Canvas *canvas, size_t a, size_t b, size_t c)
{
    uint32_t *indices = &canvas->indices[canvas->index_count];
    indices[0] = (uint32_t)a;
    indices[1] = (uint32_t)b;
    indices[2] = (uint32_t)c;
    canvas->index_count += 3;
}

static void add_quad(Canvas *canvas, size_t a, size_t b, size_t c, size_t d)
{
    add_triangle(canvas, a, b, c);
    add_triangle(canvas, a, c, d);
}

/* Joins two loops of `count` vertices, which start at `inner` and at `outer`. */
static void add_band(Canvas *canvas, size_t inner, size_t outer, size_t count)
{
    for (size_t i = 0, last = count - 1; i < count; last = i++)
        add_quad(canvas, inner + last, outer + last, outer + i, inner + i);
}

/* Fills a polygon with a triangle strip. A fan's triangles would each span the shape, and the
 * software renderer pays for a triangle's whole bounding box. */
static void add_interior(Canvas *canvas, size_t low, size_t high)
{
    for (; low + 3 <= high; low++, high--)
        add_quad(canvas, low, low + 1, high - 1, high);
    if (low + 2 == high)
        add_triangle(canvas, low, low + 1, high);
}

/* The offset of a corner when both its edges move one unit to their left, limited at sharp
 * corners. */
static Vec2 mitre(Vec2 in, Vec2 out)
{
    return vec_scale(vec_left(vec_add(in, out)), 1 / max_real(1 + vec_dot(in, out), 0.5));
}

/* A convex outline in pixels. Each corner fades out along its own `fringe`. */
static void add_feathered(Canvas *canvas, const Vec2 *pixels, const Vec2 *fringe, size_t count,
                          Colour colour)
{
    const size_t first = reserve_shape(canvas, 2 * count, 3 * count - 2, TEXTURE_NONE);
    const Colour clear = {colour.r, colour.g, colour.b, 0};
    for (size_t i = 0; i < count; i++)
        add_vertex(canvas, pixels[i], colour);
    for (size_t i = 0; i < count; i++)
        add_vertex(canvas, vec_add(pixels[i], fringe[i]), clear);
    add_interior(canvas, first, first + count - 1);
    add_band(canvas, first, first + count, count);
}

void canvas_polygon(Canvas *canvas, const Vec2 *points, size_t count, Colour colour)
{
    assert(count >= 3 && count <= POLYGON_MAX);
    Vec2 pixels[POLYGON_MAX];
    pixels[0] = transform_to_pixels(canvas->space, points[0]);
    Bounds bounds = {pixels[0], pixels[0]};
    double area = 0;
    for (size_t i = 1; i < count; i++) {
        pixels[i] = transform_to_pixels(canvas->space, points[i]);
        bounds = bounds_union(bounds, (Bounds){pixels[i], pixels[i]});
        area += vec_cross(vec_sub(pixels[i - 1], pixels[0]), vec_sub(pixels[i], pixels[0]));
    }
    if (!on_screen(canvas, bounds))
        return;

    Vec2 fringe[POLYGON_MAX];
    Vec2 in = vec_unit(vec_sub(pixels[0], pixels[count - 1]));
    for (size_t i = 0; i < count; i++) {
        const Vec2 out = vec_unit(vec_sub(pixels[i + 1 < count ? i + 1 : 0], pixels[i]));
        fringe[i] = vec_scale(mitre(in, out), -copysign(feather, area));
        in = out;
    }
    add_feathered(canvas, pixels, fringe, count, colour);
}

void canvas_flat_polygon(Canvas *canvas, const Vec2 *points, size_t count, Colour colour)
{
    assert(count >= 3);
    const size_t first = reserve_shape(canvas, count, count - 2, false);
    for (size_t i = 0; i < count; i++)
        add_vertex(canvas, transform_to_pixels(canvas->space, points[i]), colour);
    add_interior(canvas, first, first + count - 1);
}

void canvas_shaded(Canvas *canvas, const Vec2 points[4], const Colour colours[4])
{
    canvas_flat_polygon(canvas, points, 4, colours[0]);
    for (size_t i = 1; i < 4; i++)
        canvas->vertices[canvas->vertex_count - 4 + i].colour = colours[i];
}

/* The solid part of a stroke: the feathers on its two sides make up the rest of its width. */
static double core_pixels(const Canvas *canvas, double width)
{
    return max_real(width * canvas->space.scale - feather, 0.01);
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Colour colour)
{
    const double scale = canvas->space.scale;
    const Vec2 side =
        vec_scale(vec_left(vec_unit(vec_sub(to, from))), core_pixels(canvas, width) / scale / 2);
    const Vec2 corners[] = {vec_add(from, side), vec_add(to, side), vec_sub(to, side),
                            vec_sub(from, side)};
    canvas_polygon(canvas, corners, 4, colour_fade(colour, width * scale / feather));
}

void canvas_dashes(Canvas *canvas, Vec2 from, Vec2 to, double width, double dash, Colour colour)
{
    const double length = vec_distance(from, to);
    const Vec2 way = vec_unit(vec_sub(to, from));
    for (int i = 0; i * dash < length; i += 2)
        canvas_line(canvas, vec_along(from, way, i * dash),
                    vec_along(from, way, min_real((i + 1) * dash, length)), width, colour);
}

/* Returns enough sides to stay within about a quarter of a pixel of the circle. */
static size_t sides_for(double radius_pixels)
{
    return (size_t)clamp(4.5 * sqrt(radius_pixels), 8, POLYGON_MAX);
}

static Vec2 circle_direction(size_t step, size_t steps)
{
    const double angle = 2 * PI * (double)step / (double)steps;
    return (Vec2){cos(angle), sin(angle)};
}

void canvas_ellipse(Canvas *canvas, Vec2 centre, Vec2 radii, Vec2 axis, Colour colour)
{
    const Vec2 middle = transform_to_pixels(canvas->space, centre);
    const Vec2 size = vec_scale(radii, canvas->space.scale);
    if (!on_screen(canvas, bounds_around(middle, max_real(size.x, size.y))))
        return;
    const Vec2 turn = {axis.x, canvas->space.y_up ? -axis.y : axis.y};
    const size_t sides = sides_for(max_real(size.x, size.y));
    const Vec2 step = circle_direction(1, sides);
    Vec2 pixels[POLYGON_MAX];
    Vec2 fringe[POLYGON_MAX];
    Vec2 way = {1, 0};
    for (size_t i = 0; i < sides; i++, way = vec_rotate(way, step)) {
        const Vec2 normal = vec_unit((Vec2){way.x * size.y, way.y * size.x});
        pixels[i] = vec_add(middle, vec_rotate((Vec2){way.x * size.x, way.y * size.y}, turn));
        fringe[i] = vec_scale(vec_rotate(normal, turn), feather);
    }
    add_feathered(canvas, pixels, fringe, sides, colour);
}

void canvas_circle(Canvas *canvas, Vec2 centre, double radius, Colour colour)
{
    canvas_ellipse(canvas, centre, (Vec2){radius, radius}, (Vec2){1, 0}, colour);
}

typedef struct {
    double radius; /* pixels */
    double opacity;
} Loop;

/* Shades between concentric circles, given from the inside out. */
static void add_loops(Canvas *canvas, Vec2 centre, const Loop *loops, size_t count, Colour colour)
{
    const Vec2 middle = transform_to_pixels(canvas->space, centre);
    if (!on_screen(canvas, bounds_around(middle, loops[count - 1].radius)))
        return;
    const size_t sides = sides_for(loops[count - 1].radius);
    const Vec2 step = circle_direction(1, sides);
    const size_t first =
        reserve_shape(canvas, count * sides, 2 * (count - 1) * sides, TEXTURE_NONE);
    for (size_t loop = 0; loop < count; loop++) {
        const Colour shade = colour_fade(colour, loops[loop].opacity);
        Vec2 way = {1, 0};
        for (size_t i = 0; i < sides; i++, way = vec_rotate(way, step))
            add_vertex(canvas, vec_along(middle, way, loops[loop].radius), shade);
        if (loop > 0)
            add_band(canvas, first + (loop - 1) * sides, first + loop * sides, sides);
    }
}

void canvas_ring(Canvas *canvas, Vec2 centre, double radius, double width, Colour colour)
{
    const double core = core_pixels(canvas, width);
    const double inner = max_real(radius * canvas->space.scale - core / 2, feather);
    const Loop loops[] = {
        {inner - feather, 0}, {inner, 1}, {inner + core, 1}, {inner + core + feather, 0}};
    add_loops(canvas, centre, loops, COUNT_OF(loops), colour);
}

void canvas_glow(Canvas *canvas, Vec2 centre, double radius, Colour colour)
{
    const double reach = radius * canvas->space.scale;
    /* Where vertices coincide, SDL's software renderer drops triangles. */
    const Loop loops[] = {{0.1, 1}, {reach * 0.35, 0.42}, {reach * 0.7, 0.1}, {reach, 0}};
    add_loops(canvas, centre, loops, COUNT_OF(loops), colour);
}

/* The panel is snapped to whole pixels. SDL's software renderer rounds the middle rectangle
 * differently from the triangles beside it, which would leave a seam. */
void canvas_panel(Canvas *canvas, Bounds box, double corner_radius, Colour colour)
{
    enum { STEPS = 6, TURN = 4 * STEPS };
    const Transform space = canvas->space;
    const Bounds exact =
        spanning(transform_to_pixels(space, box.min), transform_to_pixels(space, box.max));
    const Vec2 size = {round(exact.max.x - exact.min.x), round(exact.max.y - exact.min.y)};
    const double most = 0.49 * min_real(size.x, size.y);
    const double radius =
        min_real(max_real(floor(min_real(corner_radius * space.scale, most)), 1), most);
    const Vec2 low = {round(exact.min.x) + radius, round(exact.min.y) + radius};
    const Vec2 high = {low.x + size.x - 2 * radius, low.y + size.y - 2 * radius};
    const Vec2 centres[] = {high, {low.x, high.y}, low, {high.x, low.y}};
    Vec2 points[4 * (STEPS + 1)];
    size_t count = 0;
    for (size_t corner = 0; corner < 4; corner++)
        for (size_t step = 0; step <= STEPS; step++)
            points[count++] = transform_from_pixels(
                space,
                vec_along(centres[corner], circle_direction(corner * STEPS + step, TURN), radius));
    if (radius > 0)
        canvas_polygon(canvas, points, count, colour);
}

/* Returns its four vertices: those at min.y, then those at max.y. */
static Vertex *add_rectangle(Canvas *canvas, Bounds pixels, Colour colour, uint32_t texture)
{
    const size_t first = reserve_shape(canvas, 4, 2, texture);
    Vertex *vertices = add_vertex(canvas, pixels.min, colour);
    add_vertex(canvas, (Vec2){pixels.max.x, pixels.min.y}, colour);
    add_vertex(canvas, pixels.max, colour);
    add_vertex(canvas, (Vec2){pixels.min.x, pixels.max.y}, colour);
    add_quad(canvas, first, first + 1, first + 2, first + 3);
    return vertices;
}

/* The whole pixels on screen that `box` covers. */
static Bounds pixels_of(const Canvas *canvas, Bounds box)
{
    const Vec2 size = canvas->size;
    const Vec2 a = transform_to_pixels(canvas->space, box.min);
    const Vec2 b = transform_to_pixels(canvas->space, box.max);
    return spanning((Vec2){round(clamp(a.x, 0, size.x)), round(clamp(a.y, 0, size.y))},
                    (Vec2){round(clamp(b.x, 0, size.x)), round(clamp(b.y, 0, size.y))});
}

static bool is_empty(Bounds box)
{
    return box.min.x >= box.max.x || box.min.y >= box.max.y;
}

void canvas_box(Canvas *canvas, Bounds box, Colour colour)
{
    if (is_empty(box))
        return;
    const Bounds pixels = pixels_of(canvas, box);
    if (!is_empty(pixels))
        add_rectangle(canvas, pixels, colour, TEXTURE_NONE);
}

/* An empty batch follows it, so that later shapes do not join one that is drawn beneath it. */
void canvas_thumbnail(Canvas *canvas, struct SDL_Surface *thumbnail, Bounds source, Bounds box)
{
    canvas->copies = reserve(canvas->copies, &canvas->copy_capacity, canvas->copy_count + 1,
                             sizeof(ThumbnailCopy));
    canvas->copies[canvas->copy_count++] =
        (ThumbnailCopy){thumbnail, pixels_of(canvas, box), source, canvas->batch_count};
    canvas->batches = reserve(canvas->batches, &canvas->batch_capacity, canvas->batch_count + 1,
                              sizeof(DrawBatch));
    canvas->batches[canvas->batch_count++] =
        (DrawBatch){.first_vertex = canvas->vertex_count, .first_index = canvas->index_count};
}

/* The gradient is drawn as flat bands, which SDL's software renderer fills far faster than shaded
 * triangles. */
void canvas_gradient(Canvas *canvas, Bounds box, Colour at_min_y, Colour at_max_y)
{
    enum { BANDS = 96 };
    const double height = box.max.y - box.min.y;
    for (int i = 0; i < BANDS; i++) {
        const Bounds band = {{box.min.x, box.min.y + height * i / BANDS},
                             {box.max.x, box.min.y + height * (i + 1) / BANDS}};
        canvas_box(canvas, band, colour_mix(at_min_y, at_max_y, (i + 0.5) / BANDS));
    }
}

void canvas_glyph(Canvas *canvas, Bounds pixels, Bounds source, Colour colour)
{
    if (!on_screen(canvas, pixels))
        return;
    Vertex *corners = add_rectangle(canvas, pixels, colour, TEXTURE_GLYPHS);
    corners[0].u = corners[3].u = (float)source.min.x;
    corners[1].u = corners[2].u = (float)source.max.x;
    corners[0].v = corners[1].v = (float)source.min.y;
    corners[2].v = corners[3].v = (float)source.max.y;
}

void canvas_picture(Canvas *canvas, uint32_t picture, const Vec2 pixels[4], const Vec2 source[4],
                    Colour tint)
{
    const size_t first = reserve_shape(canvas, 4, 2, TEXTURE_FIRST_PICTURE + picture);
    for (int i = 0; i < 4; i++) {
        Vertex *vertex = add_vertex(canvas, pixels[i], tint);
        vertex->u = (float)source[i].x;
        vertex->v = (float)source[i].y;
    }
    add_quad(canvas, first, first + 1, first + 2, first + 3);
}
