#include "shared/course/tiled/outline.h"

#include "shared/base/memory.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"
#include "shared/course/tiled/tile_object.h"
#include "shared/sim/trig.h"

#include <stdlib.h>

static Outline outline_of(OutlineKind kind, size_t count)
{
    return (Outline){.kind = kind, .points = allocate(count, sizeof(Vec2)), .count = count};
}

static Outline box_of(OutlineKind kind, Vec2 corner, Vec2 size)
{
    const Outline box = outline_of(kind, 4);
    box.points[0] = corner;
    box.points[1] = (Vec2){corner.x + size.x, corner.y};
    box.points[2] = vec_add(corner, size);
    box.points[3] = (Vec2){corner.x, corner.y + size.y};
    return box;
}

static bool read_pair(const json_t *owner, const char *x, const char *y, Vec2 *pair, Error *error)
{
    return tiled_number(owner, x, &pair->x, error) && tiled_number(owner, y, &pair->y, error);
}

static bool read_path(const json_t *path, OutlineKind kind, Outline *outline, Error *error)
{
    const size_t count = json_array_size(path);
    if (count == 0 || count > MAP_PATH_CORNERS_MAX)
        return error_set(error, "it has %zu corners, and a shape takes 1 to %d: draw it in parts",
                         count, MAP_PATH_CORNERS_MAX);
    *outline = outline_of(kind, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *corner = json_array_get(path, i);
        if (!json_is_object(corner))
            return error_set(error, "a corner has no \"x\" and \"y\": save the map again in Tiled");
        if (!read_pair(corner, "x", "y", &outline->points[i], error))
            return false;
    }
    return true;
}

static bool read_box(const json_t *map, const json_t *object, Outline *outline, Error *error)
{
    Vec2 corner = {0, 0};
    Vec2 size;
    if (!read_pair(object, "width", "height", &size, error) ||
        (tiled_member(object, "gid") && !tile_object_box(map, object, &corner, &size, error)))
        return false;
    if (json_is_true(json_object_get(object, "point")) || (size.x == 0 && size.y == 0))
        *outline = outline_of(OUTLINE_POINT, 1);
    else if (json_is_true(json_object_get(object, "ellipse")))
        *outline = box_of(OUTLINE_ELLIPSE, corner, size);
    else if (json_is_true(json_object_get(object, "capsule")))
        *outline = box_of(OUTLINE_CAPSULE, corner, size);
    else
        *outline = box_of(OUTLINE_POLYGON, corner, size);
    return true;
}

/* In pixels from the object's position, before it is rotated. */
static bool read_local(const json_t *map, const json_t *object, Outline *outline, Error *error)
{
    if (tiled_member(object, "template"))
        return error_set(error, "%s", tiled_text(object, "fault"));
    const json_t *polygon = tiled_member(object, "polygon");
    if (polygon)
        return read_path(polygon, OUTLINE_POLYGON, outline, error);
    const json_t *polyline = tiled_member(object, "polyline");
    if (polyline)
        return read_path(polyline, OUTLINE_POLYLINE, outline, error);
    return read_box(map, object, outline, error);
}

static bool place(Outline *outline, Vec2 position, double degrees, const TiledFrame *frame,
                  Error *error)
{
    /* Tiled turns clockwise on the screen, which with y down is the usual positive turn. */
    const Vec2 turn = trig_direction_degrees(degrees);
    const Vec2 origin = vec_add(position, frame->offset);
    for (size_t i = 0; i < outline->count; i++) {
        const Vec2 pixel = vec_add(origin, vec_rotate(outline->points[i], turn));
        outline->points[i] = (Vec2){pixel.x / frame->tile.x, -pixel.y / frame->tile.x};
        if (!geometry_snap(&outline->points[i], error))
            return false;
    }
    for (size_t i = 0; i < outline->shape_count; i++)
        if (!place(&outline->shapes[i], position, degrees, frame, error))
            return false;
    return true;
}

static bool read_pose(const json_t *object, Vec2 *position, double *degrees, Error *error)
{
    return read_pair(object, "x", "y", position, error) &&
           tiled_number(object, "rotation", degrees, error) &&
           (fabs(*degrees) <= 1e6 ||
            error_set(error, "its rotation is %g degrees: give one from -360 to 360", *degrees));
}

bool outline_read(const json_t *object, const TiledFrame *frame, Outline *outline, Error *error)
{
    *outline = (Outline){0};
    Vec2 position;
    double degrees = 0;
    return read_local(frame->map, object, outline, error) &&
           read_pose(object, &position, &degrees, error) &&
           place(outline, position, degrees, frame, error);
}

/* A tile, and the box in which it is drawn. */
typedef struct {
    Tile tile;
    uint32_t flips;
    Vec2 corner, size;
} DrawnTile;

static Vec2 from_tile(const DrawnTile *drawn, Vec2 point)
{
    Vec2 natural = drawn->tile.size;
    if (drawn->flips & TILE_FLIP_DIAGONAL) {
        point = (Vec2){point.y, point.x};
        natural = (Vec2){natural.y, natural.x};
    }
    if (drawn->flips & TILE_FLIP_X)
        point.x = natural.x - point.x;
    if (drawn->flips & TILE_FLIP_Y)
        point.y = natural.y - point.y;
    return vec_add(drawn->corner, (Vec2){point.x * drawn->size.x / natural.x,
                                         point.y * drawn->size.y / natural.y});
}

static bool read_tile_shape(const json_t *map, const DrawnTile *drawn, const json_t *shape,
                            Outline *outline, Error *error)
{
    if (tiled_member(shape, "template"))
        return error_set(error, "it is an instance of a template: select it in Tiled and choose "
                                "Detach");
    Vec2 position;
    double degrees = 0;
    if (!read_local(map, shape, outline, error) || !read_pose(shape, &position, &degrees, error))
        return false;
    const Vec2 turn = trig_direction_degrees(degrees);
    for (size_t i = 0; i < outline->count; i++)
        outline->points[i] =
            from_tile(drawn, vec_add(position, vec_rotate(outline->points[i], turn)));
    return true;
}

/* Props and anchors go by `points`, so a tile's only shape takes the place of its box. A path does
 * not, as it has no size. */
static void unwrap_only_shape(const json_t *shapes, Outline *outline)
{
    const json_t *first = json_array_get(shapes, 0);
    if (outline->shape_count != 1 || tiled_member(first, "polygon") ||
        tiled_member(first, "polyline"))
        return;
    const Outline only = outline->shapes[0];
    outline->shape_count = 0;
    outline_clear(outline);
    *outline = only;
}

static bool read_tile(const DrawnTile *drawn, const TiledFrame *frame, Outline *outline,
                      Error *error)
{
    const json_t *shapes = tile_shapes(&drawn->tile);
    *outline = box_of(OUTLINE_POLYGON, drawn->corner, drawn->size);
    outline->shapes = allocate(json_array_size(shapes) + 1, sizeof(Outline));
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        Outline *shape = &outline->shapes[outline->shape_count++];
        if (!read_tile_shape(frame->map, drawn, json_array_get(shapes, i), shape, error))
            return error_within(error, "a collision shape of tile %u of the tileset \"%.60s\"",
                                drawn->tile.id, tiled_text(drawn->tile.tileset, "name"));
        *frame->tile_corners += shape->count;
        if (*frame->tile_corners > MAP_TILE_CORNERS_MAX)
            return error_set(error,
                             "the tiles' collision shapes can have at most %d corners in all: "
                             "simplify them",
                             MAP_TILE_CORNERS_MAX);
    }
    unwrap_only_shape(shapes, outline);
    return true;
}

bool outline_of_tile_object(const json_t *object, const TiledFrame *frame, Outline *outline,
                            Error *error)
{
    const json_t *gid = json_object_get(object, "gid");
    uint32_t number = 0;
    if (tiled_member(object, "template") || !tiled_tile(gid, &number) || number == 0)
        return outline_read(object, frame, outline, error);
    *outline = (Outline){0};
    DrawnTile drawn = {.tile = tile_find(frame->map, number), .flips = tiled_flips(gid)};
    Vec2 position;
    double degrees = 0;
    return read_pair(object, "width", "height", &drawn.size, error) &&
           tile_object_box(frame->map, object, &drawn.corner, &drawn.size, error) &&
           read_tile(&drawn, frame, outline, error) &&
           read_pose(object, &position, &degrees, error) &&
           place(outline, position, degrees, frame, error);
}

static DrawnTile drawn_in(TileCell cell, const TiledFrame *frame)
{
    DrawnTile drawn = {.tile = tile_find(frame->map, cell.gid), .flips = cell.flips};
    tile_cell_box(&drawn.tile, cell.flips, frame->tile, &drawn.corner, &drawn.size);
    return drawn;
}

bool outline_of_cell(TileCell cell, const TiledFrame *frame, Outline *outline, Error *error)
{
    const DrawnTile drawn = drawn_in(cell, frame);
    return read_tile(&drawn, frame, outline, error) &&
           place(outline, (Vec2){cell.x * frame->tile.x, cell.y * frame->tile.y}, 0, frame, error);
}

void outline_clear(Outline *outline)
{
    for (size_t i = 0; i < outline->shape_count; i++)
        outline_clear(&outline->shapes[i]);
    free(outline->shapes);
    free(outline->points);
    *outline = (Outline){0};
}

static bool grid_line(double pixels, double spacing, int32_t *line)
{
    enum { REACH_MAX = 64 }; /* a larger tile is a shape of its own */
    const double cells = pixels / spacing;
    if (cells != floor(cells) || fabs(cells) > REACH_MAX)
        return false;
    *line = (int32_t)cells;
    return true;
}

static bool box_fills_cells(const Outline *box, Vec2 grid, Block *block)
{
    if (box->kind != OUTLINE_POLYGON || box->shape_count > 0)
        return false;
    const Vec2 *points = box->points;
    const Bounds bounds = bounds_union(bounds_around(points[0], 0), bounds_around(points[2], 0));
    return (points[0].x == points[1].x || points[0].y == points[1].y) &&
           grid_line(bounds.min.x, grid.x, &block->left) &&
           grid_line(bounds.min.y, grid.y, &block->top) &&
           grid_line(bounds.max.x, grid.x, &block->right) &&
           grid_line(bounds.max.y, grid.y, &block->bottom) && block->left < block->right &&
           block->top < block->bottom;
}

bool outline_fills_cells(TileCell cell, const TiledFrame *frame, Block *block)
{
    const DrawnTile drawn = drawn_in(cell, frame);
    Outline outline = {0};
    const bool fills = read_tile(&drawn, frame, &outline, &(Error){0}) &&
                       box_fills_cells(&outline, frame->tile, block);
    outline_clear(&outline);
    return fills;
}

bool outline_of_block(Block block, const TiledFrame *frame, Outline *outline, Error *error)
{
    const Vec2 tile = frame->tile;
    *outline =
        box_of(OUTLINE_POLYGON, (Vec2){block.left * tile.x, block.top * tile.y},
               (Vec2){(block.right - block.left) * tile.x, (block.bottom - block.top) * tile.y});
    if (tile.y <= 0)
        return error_set(error, "the map needs a \"tileheight\" above 0");
    return place(outline, (Vec2){0, 0}, 0, frame, error);
}

Bounds outline_bounds(const Outline *outline)
{
    Bounds bounds = bounds_around(outline->points[0], 0);
    for (size_t i = 1; i < outline->count; i++)
        bounds = bounds_union(bounds, bounds_around(outline->points[i], 0));
    return bounds;
}

Vec2 outline_centre(const Outline *outline)
{
    return bounds_centre(outline_bounds(outline));
}

static bool split_point(Vec2 centre, double radius, const PieceSink *sink, Error *error)
{
    Vec2 octagon[8];
    for (size_t i = 0; i < COUNT_OF(octagon); i++)
        octagon[i] = vec_along(centre, trig_direction_degrees(45 * (double)i), radius);
    return sink->add(sink->context, octagon, radius > 0 ? COUNT_OF(octagon) : 1, error);
}

static bool split_line(const Outline *line, const PieceSink *sink, Error *error)
{
    if (line->count == 1)
        return sink->add(sink->context, line->points, 1, error);
    for (size_t i = 0; i + 1 < line->count; i++)
        if (!sink->add(sink->context, &line->points[i], 2, error))
            return false;
    return true;
}

/* Rounds each corner of the box off with a quarter ellipse. Even the coarser kind, of 8 sides,
 * loses under 0.7% of the area. */
static bool split_round(const Outline *outline, const PieceSink *sink, Error *error)
{
    const Vec2 *box = outline->points;
    const double width = vec_distance(box[0], box[1]);
    const double height = vec_distance(box[1], box[2]);
    const int sides = max_real(width, height) > 4 ? SHAPE_CORNERS_MAX / 4 - 1 : 8;
    const double diameter = outline->kind == OUTLINE_CAPSULE ? min_real(width, height) : HUGE_VAL;
    Vec2 corners[SHAPE_CORNERS_MAX];
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        const Vec2 back = vec_scale(vec_limit(vec_sub(box[(i + 3) % 4], box[i]), diameter), 0.5);
        const Vec2 ahead = vec_scale(vec_limit(vec_sub(box[(i + 1) % 4], box[i]), diameter), 0.5);
        for (int step = 0; step <= sides; step++) {
            const Vec2 turn = trig_direction_degrees(90.0 * step / sides);
            corners[count++] = vec_along(vec_along(box[i], back, 1 - turn.y), ahead, 1 - turn.x);
        }
    }
    return sink->add(sink->context, corners, count, error);
}

bool outline_split(const Outline *outline, double point_radius, const PieceSink *sink, Error *error)
{
    for (size_t i = 0; i < outline->shape_count; i++)
        if (!outline_split(&outline->shapes[i], point_radius, sink, error))
            return false;
    if (outline->shape_count > 0)
        return true;
    if (outline->kind == OUTLINE_POINT)
        return split_point(outline->points[0], point_radius, sink, error);
    if (outline->kind == OUTLINE_POLYLINE)
        return split_line(outline, sink, error);
    if (outline->kind == OUTLINE_POLYGON)
        return polygon_split(outline->points, outline->count, sink, error);
    return split_round(outline, sink, error);
}
