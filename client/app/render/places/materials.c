#include "client/app/render/places/materials.h"

#include "client/app/render/places/theme.h"

/* The range of cells, in a row that starts at `origin`, that overlap `low`..`high`. */
typedef struct {
    int first, last;
} Cells;

static Cells cells_between(double origin, double size, double low, double high)
{
    return (Cells){(int)floor((low - origin) / size), (int)floor((high - origin) / size)};
}

void materials_draw_girder(const Frame *frame, Vec2 from, Vec2 to, double depth)
{
    Canvas *canvas = frame->canvas;
    const Theme *theme = theme_of(frame);
    const double length = vec_distance(from, to);
    const double chord = depth * 0.2;
    const Vec2 way = vec_unit(vec_sub(to, from));
    const Vec2 side = vec_scale(vec_left(way), (depth - chord) / 2);
    canvas_line(canvas, from, to, depth, colour_fade(theme->girder_dark, 0.45));

    const Bounds visible = canvas_visible(canvas);
    const double middle = vec_dot(vec_sub(bounds_centre(visible), from), way);
    const double reach = vec_distance(visible.min, visible.max) / 2;
    const double bay = length / round(length / depth);
    const Cells bays = cells_between(0, bay, max_real(middle - reach, 0),
                                     min_real(middle + reach, length - bay / 2));
    for (int i = bays.first; i <= bays.last; i++) {
        const double lean = i % 2 ? 1 : -1;
        canvas_line(canvas, vec_along(vec_along(from, way, i * bay), side, lean),
                    vec_along(vec_along(from, way, (i + 1) * bay), side, -lean), chord * 0.7,
                    colour_mix(theme->girder, theme->girder_dark, 0.3));
    }
    const Vec2 ends[] = {vec_along(from, way, chord / 2), vec_along(to, way, -chord / 2)};
    for (int i = 0; i < 2; i++) {
        const Vec2 offset = vec_scale(side, i ? 1 : -1);
        canvas_line(canvas, vec_add(from, offset), vec_add(to, offset), chord, theme->girder);
        canvas_line(canvas, vec_add(ends[i], side), vec_sub(ends[i], side), chord, theme->girder);
    }
}

/* The part of the line at height `y` that is inside the polygon; min.x > max.x if there is none. */
static Bounds cross_section(const Vec2 *corners, size_t count, double y)
{
    Bounds section = {{INFINITY, y}, {-INFINITY, y}};
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        const Vec2 a = corners[last];
        const Vec2 b = corners[i];
        if ((a.y < y) != (b.y < y)) {
            const Vec2 crossing = {lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), y};
            section = bounds_union(section, (Bounds){crossing, crossing});
        }
    }
    return section;
}

void materials_draw_stonework(const Frame *frame, const Vec2 *corners, size_t count)
{
    const Vec2 stone = {3, 1.5};
    const double joint = 0.07;
    const double inset = 0.01;
    Canvas *canvas = frame->canvas;
    canvas_polygon(canvas, corners, count, palette.concrete);

    const Bounds visible = canvas_visible(canvas);
    const Cells rows = cells_between(0, stone.y, visible.min.y, visible.max.y);
    for (int row = rows.first; row <= rows.last; row++) {
        const double y = row * stone.y;
        const Bounds bed = cross_section(corners, count, y + inset);
        const Bounds top = cross_section(corners, count, y + stone.y - inset);
        canvas_box(canvas, (Bounds){bed.min, {bed.max.x, y + joint}}, palette.concrete_dark);
        const double left = max_real(max_real(bed.min.x, top.min.x), visible.min.x);
        const double right = min_real(min_real(bed.max.x, top.max.x), visible.max.x) - joint;
        if (left >= right)
            continue;
        const double stagger = row % 2 * stone.x / 2;
        const Cells stones = cells_between(stagger, stone.x, left, right);
        for (int i = stones.first + 1; i <= stones.last; i++) {
            const double x = stagger + i * stone.x;
            canvas_box(canvas, (Bounds){{x, y}, {x + joint, y + stone.y}}, palette.concrete_dark);
        }
    }
}

/* Keeps the part of a convex polygon where `side` times (x - y - `offset`) is positive. */
static size_t cut_slantwise(const Vec2 *corners, size_t count, double offset, int side, Vec2 *out)
{
    size_t kept = 0;
    for (size_t i = 0; i < count && kept + 2 <= POLYGON_MAX; i++) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % count];
        const double from = side * (a.x - a.y - offset);
        const double to = side * (b.x - b.y - offset);
        if (from > 0)
            out[kept++] = a;
        if ((from > 0) != (to > 0))
            out[kept++] = vec_lerp(a, b, from / (from - to));
    }
    return kept;
}

void materials_draw_stripes(const Frame *frame, const Vec2 *corners, size_t count, Stripes stripes)
{
    Bounds box = {corners[0], corners[0]};
    for (size_t i = 1; i < count; i++)
        box = bounds_union(box, (Bounds){corners[i], corners[i]});
    const Bounds seen = canvas_visible(frame->canvas);
    const Cells bands =
        cells_between(0, stripes.pitch, max_real(box.min.x - box.max.y, seen.min.x - seen.max.y),
                      min_real(box.max.x - box.min.y, seen.max.x - seen.min.y));
    for (int i = bands.first; i <= bands.last; i++) {
        Vec2 beyond[POLYGON_MAX];
        Vec2 band[POLYGON_MAX];
        size_t kept = cut_slantwise(corners, count, i * stripes.pitch, 1, beyond);
        kept = cut_slantwise(beyond, kept, i * stripes.pitch + stripes.width, -1, band);
        if (kept >= 3)
            canvas_polygon(frame->canvas, band, kept, stripes.colour);
    }
}

static Vec2 wave_at(Bounds pool, double x, double now, double height)
{
    const double swell = 0.11 * sin(0.9 * x + 1.7 * now) + 0.06 * sin(2.1 * x - 2.3 * now);
    return (Vec2){clamp(x, pool.min.x, pool.max.x), pool.max.y + height * swell};
}

void materials_draw_water(const Frame *frame, Bounds pool)
{
    const Theme *theme = theme_of(frame);
    const double step = 0.5;
    const double trough = pool.max.y - 0.25 * theme->swell;
    const double murk = max_real(pool.min.y, trough - 4);
    Canvas *canvas = frame->canvas;
    const Bounds visible = canvas_visible(canvas);
    const Cells waves = cells_between(0, step, max_real(pool.min.x, visible.min.x),
                                      min_real(pool.max.x, visible.max.x));
    for (int i = waves.first; i <= waves.last; i++) {
        const Vec2 a = wave_at(pool, i * step, frame->now, theme->swell);
        const Vec2 b = wave_at(pool, (i + 1) * step, frame->now, theme->swell);
        canvas_polygon(canvas, (Vec2[]){a, b, {b.x, trough}, {a.x, trough}}, 4, theme->water);
        canvas_line(canvas, a, b, 0.09, theme->foam);
    }
    canvas_gradient(canvas, (Bounds){{pool.min.x, murk}, {pool.max.x, trough}}, theme->deep,
                    theme->water);
    canvas_box(canvas, (Bounds){pool.min, {pool.max.x, murk}}, theme->deep);
}
