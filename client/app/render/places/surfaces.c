#include "client/app/render/places/surfaces.h"

#include "client/app/render/places/materials.h"
#include "client/app/render/places/theme.h"
#include "shared/base/memory.h"
#include "shared/sim/random.h"

/* A pattern with more cells than this in view is too fine to see, and is left out. */
enum { CELLS_MAX = 1200 };

typedef struct {
    Canvas *canvas;
    const Theme *theme;
    const Vec2 *corners; /* anticlockwise */
    size_t count;
    Bounds object;
    Bounds seen; /* the part of the piece's bounds that is in view */
} Surface;

/* One cell of a pattern. Its random numbers are the same in every frame. */
typedef struct {
    Bounds box;
    int column, row;
    Random random;
} Patch;

typedef struct {
    Vec2 origin, cell;
    bool staggered;
} Pattern;

static Colour lit(const Surface *surface, Colour colour)
{
    return colour_mix(colour, surface->theme->light, 0.25);
}

static Vec2 size_of(Bounds box)
{
    return vec_sub(box.max, box.min);
}

static double leftness(const Surface *surface, size_t edge, Vec2 point)
{
    const Vec2 from = surface->corners[edge];
    const Vec2 to = surface->corners[edge + 1 < surface->count ? edge + 1 : 0];
    return vec_cross(vec_sub(to, from), vec_sub(point, from));
}

static bool covers(const Surface *surface, Bounds box)
{
    const Vec2 points[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (size_t edge = 0; edge < surface->count; edge++)
        for (size_t i = 0; i < COUNT_OF(points); i++)
            if (leftness(surface, edge, points[i]) < -1e-9)
                return false;
    return true;
}

/* Draws the part of a convex polygon that lies on the piece. */
static void paint(const Surface *surface, const Vec2 *points, size_t count, Colour colour)
{
    Vec2 buffers[2][POLYGON_MAX];
    for (size_t edge = 0; edge < surface->count && count >= 3; edge++) {
        Vec2 *out = buffers[edge % 2];
        size_t kept = 0;
        Vec2 last = points[count - 1];
        double from = leftness(surface, edge, last);
        for (size_t i = 0; i < count && kept + 2 <= POLYGON_MAX; i++) {
            const double to = leftness(surface, edge, points[i]);
            if (from * to < 0)
                out[kept++] = vec_lerp(last, points[i], from / (from - to));
            if (to >= 0)
                out[kept++] = points[i];
            last = points[i];
            from = to;
        }
        points = out;
        count = kept;
    }
    if (count >= 3)
        canvas_flat_polygon(surface->canvas, points, count, colour);
}

static void paint_box(const Surface *surface, Bounds box, Colour colour)
{
    if (!bounds_overlap(box, surface->seen))
        return;
    if (covers(surface, box))
        canvas_box(surface->canvas, box, colour);
    else
        paint(surface, (Vec2[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}},
              4, colour);
}

/* A level band across the whole object. */
static void paint_band(const Surface *surface, double low, double high, Colour colour)
{
    paint_box(surface, (Bounds){{surface->seen.min.x, low}, {surface->seen.max.x, high}}, colour);
}

static Bounds shrunk(Bounds box, double x, double y)
{
    return (Bounds){{box.min.x + x, box.min.y + y}, {box.max.x - x, box.max.y - y}};
}

static void fill(const Surface *surface, Colour colour)
{
    canvas_polygon(surface->canvas, surface->corners, surface->count, colour);
}

static void repeat(const Surface *surface, Pattern pattern,
                   void (*draw)(const Surface *surface, Patch *patch))
{
    const Vec2 cell = pattern.cell;
    const Vec2 low = vec_sub(surface->seen.min, pattern.origin);
    const Vec2 high = vec_sub(surface->seen.max, pattern.origin);
    if (!(((high.x - low.x) / cell.x + 1) * ((high.y - low.y) / cell.y + 1) <= CELLS_MAX) ||
        min_real(cell.x, cell.y) * surface->canvas->space.scale < 3)
        return;
    for (int row = (int)floor(low.y / cell.y); row * cell.y < high.y; row++) {
        const double shift = pattern.staggered && row % 2 ? cell.x / 2 : 0;
        for (int i = (int)floor((low.x - shift) / cell.x); shift + i * cell.x < high.x; i++) {
            const Vec2 corner = vec_add(pattern.origin, (Vec2){shift + i * cell.x, row * cell.y});
            draw(surface, &(Patch){{corner, vec_add(corner, cell)},
                                   i,
                                   row,
                                   {hash_mix(hash_mix(1, (uint64_t)row), (uint64_t)i)}});
        }
    }
}

/* Whole cells of about `wanted`, which fill the object exactly. */
static Pattern fitted(const Surface *surface, Vec2 wanted)
{
    const Vec2 size = size_of(surface->object);
    return (Pattern){surface->object.min,
                     {size.x / max_real(round(size.x / wanted.x), 1),
                      size.y / max_real(round(size.y / wanted.y), 1)},
                     false};
}

/* One of some colours, the same for all of an object. */
static Colour livery(const Surface *surface, const Colour *colours, size_t count)
{
    const Vec2 size = size_of(surface->object);
    return lit(surface,
               colours[hash_mix((uint64_t)(size.x + 0.3), (uint64_t)(size.y + 0.3)) % count]);
}

static const Vec2 facet = {3.2, 2.4};

/* A corner of the facets' grid, pushed out of line. */
static Vec2 facet_corner(int column, int row)
{
    const uint64_t bits = hash_mix(hash_mix(2, (uint64_t)column), (uint64_t)row);
    return (Vec2){facet.x * (column + (double)(bits & 255) / 400),
                  facet.y * (row + (double)(bits >> 8 & 255) / 400)};
}

static void draw_facets(const Surface *surface, Patch *patch, Colour dark, Colour light)
{
    const int x = patch->column;
    const int y = patch->row;
    const Vec2 corners[] = {facet_corner(x, y),         facet_corner(x + 1, y),
                            facet_corner(x + 1, y + 1), facet_corner(x, y + 1),
                            facet_corner(x, y),         facet_corner(x + 1, y)};
    const Vec2 *first = corners + random_below(&patch->random, 2);
    paint(surface, first, 3, colour_mix(dark, light, random_between(&patch->random, 0, 0.6)));
    paint(surface, (Vec2[]){first[2], first[3], first[0]}, 3,
          colour_mix(dark, light, random_between(&patch->random, 0.25, 1)));
}

static void draw_rock_facets(const Surface *surface, Patch *patch)
{
    draw_facets(surface, patch, surface->theme->rock, surface->theme->rock_lit);
}

static const Colour glacier = {14, 50, 66, 255};

static void draw_glacier_facets(const Surface *surface, Patch *patch)
{
    draw_facets(surface, patch, glacier, (Colour){30, 88, 102, 255});
}

static void draw_faceted(const Surface *surface, Colour base,
                         void (*draw)(const Surface *surface, Patch *patch))
{
    Surface wider = *surface;
    wider.seen.min = vec_sub(wider.seen.min, facet);
    fill(surface, base);
    repeat(&wider, (Pattern){.cell = facet}, draw);
}

static void draw_rock(const Surface *surface)
{
    draw_faceted(surface, colour_mix(surface->theme->rock, surface->theme->rock_lit, 0.4),
                 draw_rock_facets);
}

static void draw_glacier(const Surface *surface)
{
    draw_faceted(surface, glacier, draw_glacier_facets);
}

static void draw_one_brick(const Surface *surface, Patch *patch)
{
    paint_box(surface, shrunk(patch->box, 0.04, 0.04),
              lit(surface, colour_mix((Colour){88, 44, 44, 255}, (Colour){116, 60, 50, 255},
                                      random_between(&patch->random, 0, 1))));
}

static void draw_window(const Surface *surface, Patch *patch)
{
    const Vec2 middle = bounds_centre(patch->box);
    const Bounds pane = shrunk((Bounds){middle, middle}, -0.55, -0.8);
    if (!covers(surface, shrunk(pane, -0.6, -0.6)))
        return;
    const Colour frame = lit(surface, (Colour){36, 26, 32, 255});
    canvas_box(surface->canvas, shrunk(pane, -0.12, -0.12), frame);
    canvas_box(surface->canvas, pane,
               colour_mix(frame, palette.lamp, random_below(&patch->random, 3) ? 0.14 : 0.62));
    canvas_box(surface->canvas, shrunk(pane, 0.5, 0), frame);
    canvas_box(surface->canvas, shrunk(pane, 0, 0.75), frame);
}

static void draw_brick(const Surface *surface)
{
    fill(surface, lit(surface, (Colour){66, 38, 42, 255}));
    repeat(surface, (Pattern){surface->object.min, {1.6, 0.7}, true}, draw_one_brick);
    repeat(surface, fitted(surface, (Vec2){4, 4.5}), draw_window);
}

static Colour timber(const Surface *surface, double shade)
{
    return lit(surface, colour_mix((Colour){58, 38, 30, 255}, (Colour){168, 118, 70, 255}, shade));
}

static void draw_plank(const Surface *surface, Patch *patch)
{
    paint_box(surface, shrunk(patch->box, 0.04, 0.04),
              timber(surface, random_between(&patch->random, 0.3, 0.58)));
}

static void draw_wood(const Surface *surface)
{
    const Vec2 size = size_of(surface->object);
    const bool upright = size.y > size.x;
    fill(surface, timber(surface, 0.08));
    repeat(surface,
           (Pattern){surface->object.max, upright ? (Vec2){0.7, 6} : (Vec2){6, 0.7}, !upright},
           draw_plank);
}

static void draw_one_crate(const Surface *surface, Patch *patch)
{
    const Bounds inner = shrunk(patch->box, 0.26, 0.26);
    const Colour batten = timber(surface, random_between(&patch->random, 0.75, 1));
    paint_box(surface, shrunk(patch->box, 0.04, 0.04), batten);
    paint_box(surface, inner, timber(surface, 0.45));
    paint(surface,
          (Vec2[]){inner.min,
                   {inner.min.x + 0.25, inner.min.y},
                   inner.max,
                   {inner.max.x - 0.25, inner.max.y}},
          4, batten);
}

static void draw_crate(const Surface *surface)
{
    fill(surface, timber(surface, 0.1));
    repeat(surface, fitted(surface, (Vec2){1.8, 1.8}), draw_one_crate);
}

static void draw_porthole(const Surface *surface, Patch *patch)
{
    const Vec2 at = bounds_centre(patch->box);
    if (!covers(surface, bounds_around(at, 0.45)))
        return;
    canvas_circle(surface->canvas, at, 0.3, lit(surface, (Colour){190, 160, 110, 255}));
    canvas_circle(
        surface->canvas, at, 0.19,
        colour_mix(palette.shade, palette.lamp, random_below(&patch->random, 3) ? 0.1 : 0.7));
}

static void draw_seam(const Surface *surface, Patch *patch)
{
    const Bounds box = patch->box;
    const Colour seam = colour_fade(palette.shade, 0.3);
    paint_box(surface, (Bounds){box.min, {box.max.x, box.min.y + 0.06}}, seam);
    paint_box(surface, (Bounds){box.min, {box.min.x + 0.06, box.max.y}}, seam);
}

/* Painted topsides with a pale sheer line and portholes, over a red bottom. */
static void draw_hull(const Surface *surface)
{
    static const Colour paints[] = {{26, 54, 104, 255}, {24, 80, 70, 255}, {30, 32, 42, 255}};
    const Bounds hull = surface->object;
    const double height = size_of(hull).y;
    const double boot = hull.min.y + height * 0.36;
    const double sheer = hull.max.y - min_real(height * 0.2, 1.2);
    const Colour white = lit(surface, (Colour){232, 222, 200, 255});
    fill(surface, livery(surface, paints, COUNT_OF(paints)));
    paint_band(surface, hull.min.y, boot, lit(surface, (Colour){126, 48, 40, 255}));
    paint_band(surface, boot, boot + 0.16, white);
    paint_band(surface, sheer, sheer + 0.2, white);
    repeat(surface, (Pattern){hull.min, {5, 1.8}, true}, draw_seam);
    Surface row = *surface;
    const double ports = max_real(sheer - 1.2, (sheer + boot) / 2 + 0.08);
    row.seen.min.y = ports;
    row.seen.max.y = ports + 0.1;
    if (sheer - boot > 0.9)
        repeat(&row, (Pattern){{hull.min.x, ports - 0.5}, {2.4, 1}, false}, draw_porthole);
}

static void draw_cabin_window(const Surface *surface, Patch *patch)
{
    const Vec2 middle = vec_add(bounds_centre(patch->box), (Vec2){0, 0.2});
    const Bounds pane = shrunk((Bounds){middle, middle}, -0.55, -0.38);
    paint_box(surface, (Bounds){patch->box.min, {patch->box.max.x, patch->box.min.y + 0.14}},
              colour_fade(palette.shade, 0.35));
    if (covers(surface, shrunk(pane, -0.15, -0.15)))
        canvas_box(surface->canvas, pane,
                   random_below(&patch->random, 3) ? (Colour){34, 42, 60, 255} : palette.lamp);
}

static void draw_cabin(const Surface *surface)
{
    fill(surface, lit(surface, (Colour){190, 172, 146, 255}));
    repeat(surface, fitted(surface, (Vec2){1.9, 2.8}), draw_cabin_window);
}

static void draw_plate(const Surface *surface, Patch *patch)
{
    const Colour plate = colour_mix((Colour){44, 50, 60, 255}, (Colour){62, 68, 78, 255},
                                    random_between(&patch->random, 0, 1));
    const double rust = random_below(&patch->random, 7) ? 0 : 0.3;
    const Bounds rivets = shrunk(patch->box, 0.3, 0.3);
    paint_box(surface, shrunk(patch->box, 0.05, 0.05),
              lit(surface, colour_mix(plate, (Colour){124, 70, 44, 255}, rust)));
    if (surface->canvas->space.scale < 10)
        return;
    for (int i = 0; i < 4; i++)
        paint_box(surface,
                  bounds_around((Vec2){i % 2 ? rivets.min.x : rivets.max.x,
                                       i / 2 ? rivets.min.y : rivets.max.y},
                                0.06),
                  (Colour){98, 104, 114, 255});
}

static void draw_steel(const Surface *surface)
{
    fill(surface, (Colour){20, 23, 30, 255});
    repeat(surface, (Pattern){.cell = {4, 2}, .staggered = true}, draw_plate);
}

static void draw_painted_steel(const Surface *surface)
{
    fill(surface, colour_mix(surface->theme->girder, surface->theme->girder_dark, 0.4));
    repeat(surface, (Pattern){.cell = {2, 2}}, draw_seam);
}

static void draw_one_container(const Surface *surface, Patch *patch)
{
    static const Colour paints[] = {
        {186, 98, 44, 255}, {44, 124, 96, 255}, {190, 150, 52, 255}, {120, 66, 120, 255}};
    const uint64_t choice = random_next(&patch->random) + (uint64_t)size_of(surface->object).x;
    const Colour colour = lit(surface, paints[choice % COUNT_OF(paints)]);
    const Bounds ribs = shrunk(patch->box, 0.35, 0.25);
    paint_box(surface, shrunk(patch->box, 0.05, 0.05), colour);
    for (int i = 0; ribs.min.x + i * 0.5 < ribs.max.x; i++) {
        const double x = ribs.min.x + i * 0.5;
        paint_box(surface, (Bounds){{x, ribs.min.y}, {x + 0.16, ribs.max.y}},
                  colour_mix(colour, palette.shade, 0.3));
    }
}

static void draw_container(const Surface *surface)
{
    fill(surface, lit(surface, (Colour){52, 40, 38, 255}));
    repeat(surface, fitted(surface, (Vec2){7, 2.6}), draw_one_container);
}

static void draw_cloth(const Surface *surface, Patch *patch)
{
    paint_box(surface, shrunk(patch->box, 0.3, 0), lit(surface, (Colour){54, 128, 104, 255}));
}

static void draw_canvas(const Surface *surface)
{
    fill(surface, lit(surface, (Colour){226, 208, 172, 255}));
    repeat(surface, (Pattern){surface->object.min, {1.2, size_of(surface->object).y}, false},
           draw_cloth);
}

void surface_draw(const Frame *frame, const Vec2 *corners, size_t count, MaterialArea object)
{
    static void (*const drawers[MATERIAL_COUNT])(const Surface *surface) = {
        [MATERIAL_BRICK] = draw_brick,         [MATERIAL_ROCK] = draw_rock,
        [MATERIAL_ICE] = draw_glacier,         [MATERIAL_WOOD] = draw_wood,
        [MATERIAL_CRATE] = draw_crate,         [MATERIAL_HULL] = draw_hull,
        [MATERIAL_CABIN] = draw_cabin,         [MATERIAL_STEEL] = draw_steel,
        [MATERIAL_CANVAS] = draw_canvas,       [MATERIAL_GIRDER] = draw_painted_steel,
        [MATERIAL_CONTAINER] = draw_container,
    };
    const Theme *theme = theme_of(frame);
    const Material material = object.material == MATERIAL_USUAL ? theme->ground : object.material;
    if (material == MATERIAL_STONE) {
        materials_draw_stonework(frame, corners, count);
        return;
    }
    Bounds piece = {corners[0], corners[0]};
    for (size_t i = 1; i < count; i++)
        piece = bounds_union(piece, (Bounds){corners[i], corners[i]});
    const Bounds view = canvas_visible(frame->canvas);
    const Bounds seen = {{max_real(piece.min.x, view.min.x), max_real(piece.min.y, view.min.y)},
                         {min_real(piece.max.x, view.max.x), min_real(piece.max.y, view.max.y)}};
    if (seen.min.x < seen.max.x && seen.min.y < seen.max.y)
        drawers[material](&(Surface){frame->canvas, theme, corners, count, object.bounds, seen});
}
