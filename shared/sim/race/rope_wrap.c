#include "shared/sim/race/rope_wrap.h"

#include "shared/sim/ticks.h"

#include <stddef.h>

/* Cross products smaller than this are rounding: the points are in line. */
static const double slop = 1e-9;
/* No slop or rounding can bridge this, be it a length or a cross product. */
static const double clear_gap = 1e-4;
/* A racer seldom strays farther in a tick than this from where its velocity would take it. */
static const double usual_drift = 0.03;

/* The rope's turn about its pivot in one substep. */
typedef struct {
    Vec2 pivot;
    Vec2 from, to; /* the racer, from the pivot */
    double sense;  /* 1 anticlockwise, -1 clockwise */
} Sweep;

static bool sweeps_over(const Sweep *sweep, Vec2 offset)
{
    /* Either is as likely as not, but both are rare, so they make one branch. */
    const bool before_end = sweep->sense * vec_cross(offset, sweep->to) > 0;
    const bool after_start = sweep->sense * vec_cross(sweep->from, offset) >= -slop;
    return (before_end & after_start) &&
           sweep->sense * vec_cross(vec_sub(sweep->to, sweep->from), vec_sub(offset, sweep->from)) >
               0 &&
           vec_dot(offset, sweep->to) > slop;
}

/* Whether the shape lies ahead of a rope that touches this corner. It does not when the rope comes
 * out of the shape, as from an anchor set in a girder. */
static bool blocks(const Sweep *sweep, const Shape *shape, uint32_t corner)
{
    const uint32_t count = shape->corner_count;
    const Vec2 offset = vec_sub(shape->corners[corner].pos, sweep->pivot);
    const Vec2 before = vec_sub(shape->corners[(corner + count - 1) % count].pos, sweep->pivot);
    const Vec2 after = vec_sub(shape->corners[(corner + 1) % count].pos, sweep->pivot);
    return sweep->sense * vec_cross(offset, before) >= -slop &&
           sweep->sense * vec_cross(offset, after) >= -slop;
}

/* Of corners in line, the rope bends at the farthest. */
static bool met_sooner(const Sweep *sweep, Vec2 a, Vec2 b)
{
    const double lead = sweep->sense * vec_cross(a, b);
    return lead > slop || (lead >= -slop && vec_dot(a, a) > vec_dot(b, b));
}

static const Corner *first_corner(const Sweep *sweep, const ShapeCache *nearby)
{
    const Bounds area = bounds_union(
        (Bounds){sweep->pivot, sweep->pivot},
        bounds_of_path(vec_add(sweep->pivot, sweep->from), vec_add(sweep->pivot, sweep->to), 0));
    const Corner *first = NULL;
    ShapeQuery query = shape_query_start(nearby, ROLES_BLOCKING, area);
    for (const Shape *shape; (shape = shape_query_next(&query));)
        for (uint32_t i = 0; i < shape->corner_count && !shape->move; i++) {
            const Vec2 offset = vec_sub(shape->corners[i].pos, sweep->pivot);
            if (sweeps_over(sweep, offset) && blocks(sweep, shape, i) &&
                (!first || met_sooner(sweep, offset, vec_sub(first->pos, sweep->pivot))))
                first = &shape->corners[i];
        }
    return first;
}

bool wrap_find(Vec2 pivot, Vec2 from, Vec2 to, const ShapeCache *nearby, Wrap *wrap)
{
    Sweep sweep = {pivot, vec_sub(from, pivot), vec_sub(to, pivot), 0};
    const double turn = vec_cross(sweep.from, sweep.to);
    if (turn == 0)
        return false;
    sweep.sense = copysign(1, turn);
    const Corner *corner = first_corner(&sweep, nearby);
    if (corner)
        *wrap = (Wrap){corner->pos, turn < 0};
    return corner != NULL;
}

bool wrap_is_free(Vec2 start, Wrap wrap, Vec2 end)
{
    const Vec2 wound = vec_sub(wrap.pivot, start);
    const Vec2 loose = vec_sub(end, wrap.pivot);
    const double bend = vec_cross(wound, loose) * (wrap.clockwise ? -1 : 1);
    /* The bend's sign also turns over when the rope doubles back round a point. */
    return bend < 0 && vec_dot(wound, loose) > 0;
}

void wraps_serialize(Wrap wraps[WRAPS_MAX], uint8_t *count, StateStream *stream)
{
    stream_byte(stream, count, WRAPS_MAX);
    for (int i = 0; i < *count; i++) {
        stream_vec(stream, &wraps[i].pivot);
        stream_bool(stream, &wraps[i].clockwise);
    }
}

static bool is_corner(Vec2 point, const ShapeCache *nearby)
{
    const Bounds area = bounds_around(point, slop);
    ShapeQuery query = shape_query_start(nearby, ROLES_BLOCKING, area);
    for (const Shape *shape; (shape = shape_query_next(&query));)
        for (uint32_t i = 0; i < shape->corner_count; i++)
            if (shape->corners[i].pos.x == point.x && shape->corners[i].pos.y == point.y)
                return true;
    return false;
}

/* Replaces wrap `index`, which lies between `before` and `after`, with the corners inside its bend.
 */
static void straighten(Wrap wraps[WRAPS_MAX], uint8_t *count, int index, Vec2 before, Vec2 after,
                       const ShapeCache *nearby)
{
    Wrap revised[WRAPS_MAX] = {0};
    const int later = *count - index - 1;
    int size = 0;
    for (; size < index; size++)
        revised[size] = wraps[size];
    while (size + later < WRAPS_MAX &&
           wrap_find(before, wraps[index].pivot, after, nearby, &revised[size]))
        before = revised[size++].pivot;
    for (int i = index + 1; i < *count; i++)
        revised[size++] = wraps[i];
    for (int i = 0; i < WRAPS_MAX; i++)
        wraps[i] = revised[i];
    *count = (uint8_t)size;
}

void wraps_revise(Wrap wraps[WRAPS_MAX], uint8_t *count, Vec2 start, Vec2 end,
                  const Geometry *geometry)
{
    ShapeCache nearby;
    shape_cache_gather(&nearby, geometry, bounds_around(start, 0));
    /* A change can free a neighbour, so each starts the walk again. Only a lost corner begins it.
     */
    int changes = 0;
    for (int i = 0; i < *count; i++) {
        const Vec2 before = i > 0 ? wraps[i - 1].pivot : start;
        const Vec2 after = i + 1 < *count ? wraps[i + 1].pivot : end;
        if (is_corner(wraps[i].pivot, &nearby) &&
            (changes == 0 || changes > 2 * WRAPS_MAX || !wrap_is_free(before, wraps[i], after)))
            continue;
        straighten(wraps, count, i, before, after, &nearby);
        changes++;
        i = -1;
    }
}

void rope_wrap_revise(Racer *racer, const Geometry *geometry)
{
    Rope *rope = &racer->rope;
    Grappler *body = &racer->body;
    if (rope->wrap_count == 0)
        return;
    /* A hook's wrap has the pivot before its bend. */
    Wrap corners[WRAPS_MAX] = {0};
    for (int i = 0; i < rope->wrap_count; i++)
        corners[i] = (Wrap){i + 1 < rope->wrap_count ? rope->wraps[i + 1].pivot : body->anchor,
                            rope->wraps[i].clockwise};
    const double wound = rope_wrap_length(racer);
    body->anchor = rope->wraps[0].pivot;
    wraps_revise(corners, &rope->wrap_count, body->anchor, body->pos, geometry);
    for (int i = 0; i < WRAPS_MAX; i++) {
        rope->wraps[i] =
            i < rope->wrap_count ? (Wrap){body->anchor, corners[i].clockwise} : (Wrap){0};
        if (i < rope->wrap_count)
            body->anchor = corners[i].pivot;
    }
    body->rope_length += wound - rope_wrap_length(racer);
}

/* The hook's end of the rope comes free of corners, and catches on them, as the racer's does. */
void rope_wrap_move_hook(Racer *racer, Vec2 from, Vec2 to, const ShapeCache *nearby)
{
    Rope *rope = &racer->rope;
    Grappler *body = &racer->body;
    const double wound = rope_wrap_length(racer);
    /* From the racer's end: each corner, and the way that the rope bends there. */
    Wrap corners[WRAPS_MAX];
    int count = 0;
    for (int i = rope->wrap_count - 1; i >= 0; i--)
        corners[count++] =
            (Wrap){i + 1 < rope->wrap_count ? rope->wraps[i + 1].pivot : body->anchor,
                   !rope->wraps[i].clockwise};
    while (count > 0 &&
           wrap_is_free(count > 1 ? corners[count - 2].pivot : body->pos, corners[count - 1], to))
        count--;
    while (count < WRAPS_MAX && wrap_find(count > 0 ? corners[count - 1].pivot : body->pos, from,
                                          to, nearby, &corners[count]))
        count++;
    rope->wrap_count = (uint8_t)count;
    body->anchor = to;
    for (int i = 0; i < WRAPS_MAX; i++) {
        rope->wraps[i] =
            i < count ? (Wrap){body->anchor, !corners[count - 1 - i].clockwise} : (Wrap){0};
        if (i < count)
            body->anchor = corners[count - 1 - i].pivot;
    }
    body->rope_length += wound - rope_wrap_length(racer);
}

/* A rope sweeps over a corner only if its end crosses the line from the pivot through that corner.
 */
static bool may_sweep_corner(const Shape *shape, Vec2 pivot, Bounds ends)
{
    const Vec2 middle = vec_sub(bounds_centre(ends), pivot);
    const Vec2 half = vec_scale(vec_sub(ends.max, ends.min), 0.5);
    for (const Corner *corner = shape->corners; corner < shape->corners + shape->corner_count;
         corner++) {
        const Vec2 offset = vec_sub(corner->pos, pivot);
        const double width = fabs(offset.x) * half.y + fabs(offset.y) * half.x;
        if (fabs(vec_cross(offset, middle)) <= width + clear_gap &&
            (offset.x != 0 || offset.y != 0))
            return true;
    }
    return false;
}

static bool is_unhindered(const ShapeCache *nearby, Vec2 pivot, Bounds ends)
{
    const Bounds area =
        bounds_union(bounds_of_path(ends.min, ends.max, clear_gap), (Bounds){pivot, pivot});
    if (!bounds_cover(nearby->area, area))
        return false;
    for (uint32_t i = 0; i < nearby->count; i++)
        if (shape_is_wanted(nearby->shapes[i], ROLES_BLOCKING, area) &&
            may_sweep_corner(nearby->shapes[i], pivot, ends))
            return false;
    return true;
}

void rope_wrap_look_around(RopeSurroundings *around, const Grappler *body, const Geometry *geometry,
                           Bounds area)
{
    const Vec2 pivot = body->anchor;
    shape_cache_gather(&around->shapes, geometry, bounds_union(area, (Bounds){pivot, pivot}));
    const Bounds ends =
        bounds_of_path(body->pos, vec_along(body->pos, body->vel, TICK_SECONDS), usual_drift);
    around->pivot = pivot;
    around->leeway = is_unhindered(&around->shapes, pivot, ends) ? ends : BOUNDS_EMPTY;
}

static bool is_within_leeway(const Grappler *body, Vec2 from, const RopeSurroundings *around)
{
    return bounds_cover(around->leeway, (Bounds){from, from}) &&
           bounds_cover(around->leeway, (Bounds){body->pos, body->pos}) &&
           body->anchor.x == around->pivot.x && body->anchor.y == around->pivot.y;
}

static bool catch_corner(Racer *racer, Vec2 from, const ShapeCache *nearby)
{
    Grappler *body = &racer->body;
    Wrap corner;
    if (racer->rope.wrap_count == WRAPS_MAX ||
        !wrap_find(body->anchor, from, body->pos, nearby, &corner))
        return false;
    racer->rope.wraps[racer->rope.wrap_count++] = (Wrap){body->anchor, corner.clockwise};
    body->rope_length -= vec_distance(body->anchor, corner.pivot);
    body->anchor = corner.pivot;
    return true;
}

static bool come_free(Racer *racer)
{
    Grappler *body = &racer->body;
    if (racer->rope.wrap_count == 0)
        return false;
    Wrap *last = &racer->rope.wraps[racer->rope.wrap_count - 1];
    if (!wrap_is_free(last->pivot, (Wrap){body->anchor, last->clockwise}, body->pos))
        return false;
    body->rope_length += vec_distance(body->anchor, last->pivot);
    body->anchor = last->pivot;
    *last = (Wrap){0};
    racer->rope.wrap_count--;
    return true;
}

inline void rope_wrap_update(Racer *racer, Vec2 from, const RopeSurroundings *around)
{
    while (come_free(racer)) {
    }
    if (is_within_leeway(&racer->body, from, around))
        return;
    while (catch_corner(racer, from, &around->shapes)) {
    }
}

double rope_wrap_length(const Racer *racer)
{
    double length = 0;
    Vec2 end = racer->body.anchor;
    for (int i = racer->rope.wrap_count - 1; i >= 0; i--) {
        length += vec_distance(racer->rope.wraps[i].pivot, end);
        end = racer->rope.wraps[i].pivot;
    }
    return length;
}
