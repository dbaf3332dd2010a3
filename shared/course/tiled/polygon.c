/* A vertical line sweeps from left to right. The edges that it meets pair off from the bottom up,
 * and each pair encloses one trapezoid for as long as it stays a pair. */
#include "shared/course/tiled/polygon.h"

#include "shared/base/memory.h"
#include "shared/course/geometry_builder.h"

#include <stdlib.h>

enum { CROSSING_CUTS_MAX = 500 };

/* A dent shallower than this, in units, is a slip of the mouse. */
static const double dent_tolerance = 1.0 / 1024;
/* Far below a step of the grid, and far above rounding. */
static const double negligible = 1e-8;

typedef struct Edge {
    Vec2 left, right;
    double height;           /* in the middle of the present strip */
    const struct Edge *roof; /* of the trapezoid that it is the floor of, or NULL */
    double since;            /* the x at which that began */
} Edge;

typedef struct {
    Edge *edges; /* by their left ends */
    Edge **met;  /* by the line, from the bottom up */
    size_t edge_count, reached, met_count, crossing_cuts;
    double x;
    const PieceSink *sink;
} Sweep;

static bool edge_divides(const Vec2 *corners, size_t count, Vec2 from, Vec2 to)
{
    const Vec2 edge = vec_sub(to, from);
    const double margin = dent_tolerance * vec_length(edge);
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < count; i++) {
        const double side = vec_cross(edge, vec_sub(corners[i], from));
        left = left || side > margin;
        right = right || side < -margin;
    }
    return left && right;
}

static bool is_convex(const Vec2 *corners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (edge_divides(corners, count, corners[i], corners[(i + 1) % count]))
            return false;
    return true;
}

static int compare_edges(const void *one, const void *other)
{
    const Edge *a = one;
    const Edge *b = other;
    const int order = point_compare(a->left, b->left);
    return order != 0 ? order : point_compare(a->right, b->right);
}

static Vec2 edge_at(const Edge *edge, double x)
{
    const double share = (x - edge->left.x) / (edge->right.x - edge->left.x);
    return (Vec2){x, lerp(edge->left.y, edge->right.y, share)};
}

static double gap_at(const Edge *lower, const Edge *upper, double x)
{
    return edge_at(upper, x).y - edge_at(lower, x).y;
}

/* Ends the trapezoid on `base`, unless `roof` is its roof already. */
static bool set_roof(const Sweep *sweep, Edge *base, const Edge *roof, Error *error)
{
    const Edge *old = base->roof;
    const double since = base->since;
    if (old == roof)
        return true;
    base->roof = roof;
    base->since = sweep->x;
    if (!old || gap_at(base, old, (since + sweep->x) / 2) < negligible)
        return true;
    const Vec2 corners[] = {edge_at(base, since), edge_at(base, sweep->x), edge_at(old, sweep->x),
                            edge_at(old, since)};
    return sweep->sink->add(sweep->sink->context, corners, COUNT_OF(corners), error);
}

static bool update_met(Sweep *sweep, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < sweep->met_count; i++) {
        if (sweep->met[i]->right.x > sweep->x)
            sweep->met[kept++] = sweep->met[i];
        else if (!set_roof(sweep, sweep->met[i], NULL, error))
            return false;
    }
    while (sweep->reached < sweep->edge_count && sweep->edges[sweep->reached].left.x <= sweep->x)
        sweep->met[kept++] = &sweep->edges[sweep->reached++];
    sweep->met_count = kept;
    return true;
}

static double next_corner(const Sweep *sweep)
{
    double x = sweep->reached < sweep->edge_count ? sweep->edges[sweep->reached].left.x : HUGE_VAL;
    for (size_t i = 0; i < sweep->met_count; i++)
        x = min_real(x, sweep->met[i]->right.x);
    return x;
}

/* By insertion, since the order changes little from one strip to the next. */
static void sort_met(Sweep *sweep, double x)
{
    for (size_t i = 0; i < sweep->met_count; i++) {
        Edge *edge = sweep->met[i];
        edge->height = edge_at(edge, x).y;
        size_t at = i;
        for (; at > 0 && sweep->met[at - 1]->height > edge->height; at--)
            sweep->met[at] = sweep->met[at - 1];
        sweep->met[at] = edge;
    }
}

/* Sorts the edges for a strip up to `end`. Returns where neighbours first cross, or else `end`. */
static double try_strip(Sweep *sweep, double end)
{
    sort_met(sweep, (sweep->x + end) / 2);
    double first = end;
    for (size_t i = 1; i < sweep->met_count; i++) {
        const double before = gap_at(sweep->met[i - 1], sweep->met[i], sweep->x);
        const double after = gap_at(sweep->met[i - 1], sweep->met[i], end);
        if (min_real(before, after) > -negligible || max_real(before, after) < negligible)
            continue;
        const double x = lerp(sweep->x, end, before / (before - after));
        if (x > sweep->x + negligible && x < end - negligible)
            first = min_real(first, x);
    }
    return first;
}

/* Moves the line over one strip in which no edge begins, ends or crosses another. */
static bool advance(Sweep *sweep, Error *error)
{
    double end = next_corner(sweep);
    double cut = try_strip(sweep, end);
    while (cut < end) {
        if (++sweep->crossing_cuts > CROSSING_CUTS_MAX)
            return error_set(error, "the polygon crosses itself too often: untangle its outline");
        end = cut;
        cut = try_strip(sweep, end);
    }
    for (size_t i = 0; i + 1 < sweep->met_count; i += 2)
        if (!set_roof(sweep, sweep->met[i], sweep->met[i + 1], error) ||
            !set_roof(sweep, sweep->met[i + 1], NULL, error))
            return false;
    sweep->x = end;
    return update_met(sweep, error);
}

bool polygon_split(const Vec2 *corners, size_t count, const PieceSink *sink, Error *error)
{
    if (count <= SHAPE_CORNERS_MAX && is_convex(corners, count))
        return sink->add(sink->context, corners, count, error);
    Sweep sweep = {.edges = allocate(count, sizeof(Edge)),
                   .met = allocate(count, sizeof(Edge *)),
                   .x = -COORDINATE_MAX - 1,
                   .sink = sink};
    for (size_t i = 0; i < count; i++) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % count];
        if (a.x != b.x)
            sweep.edges[sweep.edge_count++] =
                (Edge){.left = a.x < b.x ? a : b, .right = a.x < b.x ? b : a};
    }
    qsort(sweep.edges, sweep.edge_count, sizeof(Edge), compare_edges);
    bool split = true;
    while (split && (sweep.reached < sweep.edge_count || sweep.met_count > 0))
        split = advance(&sweep, error);
    free(sweep.edges);
    free(sweep.met);
    return split;
}
