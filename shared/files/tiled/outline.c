#include "shared/files/tiled/outline.h"

#include "shared/files/tiled/json.h"
#include "shared/sim/trig.h"

/* A dent shallower than this, in units, is a slip of the mouse. */
static const double dent_tolerance = 1.0 / 1024;

static bool read_pair(const json_t *owner, const char *x, const char *y, Vec2 *pair, Error *error)
{
    return tiled_number(owner, x, &pair->x, error) && tiled_number(owner, y, &pair->y, error);
}

static bool read_path(const json_t *path, OutlineKind kind, Outline *outline, Error *error)
{
    *outline = (Outline){.kind = kind, .count = json_array_size(path)};
    if (outline->count == 0 || outline->count > SHAPE_CORNERS_MAX)
        return error_set(error, "it has %zu corners, and a shape takes 1 to %d: draw it in parts",
                         outline->count, SHAPE_CORNERS_MAX);
    for (size_t i = 0; i < outline->count; i++)
        if (!read_pair(json_array_get(path, i), "x", "y", &outline->points[i], error))
            return false;
    return true;
}

static bool read_box(const json_t *object, Outline *outline, Error *error)
{
    Vec2 size;
    if (!read_pair(object, "width", "height", &size, error))
        return false;
    const bool round = json_is_true(json_object_get(object, "ellipse")) ||
                       json_is_true(json_object_get(object, "capsule"));
    if (json_is_true(json_object_get(object, "point")) || (size.x == 0 && size.y == 0))
        *outline = (Outline){.kind = OUTLINE_POINT, .count = 1};
    else
        *outline = (Outline){
            round ? OUTLINE_ROUND : OUTLINE_POLYGON, {{0, 0}, {size.x, 0}, size, {0, size.y}}, 4};
    return true;
}

/* In pixels from the object's position, before it is rotated. */
static bool read_local(const json_t *object, Outline *outline, Error *error)
{
    if (json_object_get(object, "template"))
        return error_set(error, "it is an instance of a template, which lies in another file: "
                                "select it in Tiled and choose Detach");
    if (json_object_get(object, "gid"))
        return error_set(error, "tile objects are not supported: draw a rectangle in its place");
    const json_t *polygon = json_object_get(object, "polygon");
    if (polygon)
        return read_path(polygon, OUTLINE_POLYGON, outline, error);
    const json_t *polyline = json_object_get(object, "polyline");
    if (polyline)
        return read_path(polyline, OUTLINE_POLYLINE, outline, error);
    return read_box(object, outline, error);
}

bool outline_read(const json_t *object, const TiledFrame *frame, Outline *outline, Error *error)
{
    Vec2 position;
    double degrees = 0;
    if (!read_local(object, outline, error) || !read_pair(object, "x", "y", &position, error) ||
        !tiled_number(object, "rotation", &degrees, error))
        return false;
    if (fabs(degrees) > 1e6)
        return error_set(error, "its rotation is %g degrees: give one from -360 to 360", degrees);
    /* Tiled turns clockwise on the screen, which with y down is the usual positive turn. */
    const Vec2 turn = trig_direction_degrees(degrees);
    const Vec2 origin = vec_add(position, frame->offset);
    for (size_t i = 0; i < outline->count; i++) {
        const Vec2 pixel = vec_add(origin, vec_rotate(outline->points[i], turn));
        outline->points[i] = (Vec2){pixel.x / frame->tile_width, -pixel.y / frame->tile_width};
        if (!geometry_snap(&outline->points[i], error))
            return false;
    }
    return true;
}

Vec2 outline_centre(const Outline *outline)
{
    Bounds bounds = bounds_around(outline->points[0], 0);
    for (size_t i = 1; i < outline->count; i++)
        bounds = bounds_union(bounds, bounds_around(outline->points[i], 0));
    return bounds_centre(bounds);
}

static bool edge_divides(const Outline *outline, Vec2 from, Vec2 to)
{
    const Vec2 edge = vec_sub(to, from);
    const double margin = dent_tolerance * vec_length(edge);
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < outline->count; i++) {
        const double side = vec_cross(edge, vec_sub(outline->points[i], from));
        left = left || side > margin;
        right = right || side < -margin;
    }
    return left && right;
}

bool outline_is_convex(const Outline *outline)
{
    for (size_t i = 0; i < outline->count; i++)
        if (edge_divides(outline, outline->points[i], outline->points[(i + 1) % outline->count]))
            return false;
    return true;
}

Outline outline_octagon(Vec2 centre, double radius)
{
    Outline octagon = {.kind = OUTLINE_POLYGON, .count = 8};
    for (size_t i = 0; i < octagon.count; i++)
        octagon.points[i] = vec_along(centre, trig_direction_degrees(45 * (double)i), radius);
    return octagon;
}
