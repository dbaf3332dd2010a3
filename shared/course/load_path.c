#include "shared/course/load_path.h"

#include "shared/base/memory.h"
#include "shared/sim/crane/overlap.h"

#include <stdlib.h>

enum { EDGES_MAX = 2 * SITE_OBSTACLES_MAX + 2, GAPS_MAX = 2048, HALVINGS = 5, UNSEEN = -1 };

static const double touching = 1e-6; /* metres of overlap that do not count */

void load_space_survey(LoadSpace *space, const Crane *crane, const Level *level)
{
    const CraneTask *task = &level->task;
    const TaskBox *box = crane_box(crane, level);
    const Vec2 base = crane->carrying ? box->cell.base : box->start.base;
    const double half = crane_width(crane, level) / 2;
    space->goal = (Vec2){base.x, base.y + box->size.y};
    space->reach = (Bounds){{task->boom.min_x, task->boom.y - task->rope_max},
                            {task->boom.max_x, task->boom.y - task->rope_min}};
    space->count = site_obstacles(crane, level, space->blocked);
    for (uint32_t i = 0; i < space->count; i++) {
        space->blocked[i].min.x -= half;
        space->blocked[i].max.x += half;
        space->blocked[i].min.y -= SPREADER_HEIGHT;
        space->blocked[i].max.y += crane_depth(crane, level);
    }
}

static bool spans(const Bounds *bounds, double x, double margin)
{
    return x > bounds->min.x - margin + touching && x < bounds->max.x + margin - touching;
}

static bool holds(const Bounds *bounds, Vec2 place, Vec2 margin)
{
    return spans(bounds, place.x, margin.x) && place.y > bounds->min.y - margin.y + touching &&
           place.y < bounds->max.y + margin.y - touching;
}

static const Bounds *blocker(const LoadSpace *space, Vec2 place, Vec2 margin)
{
    for (uint32_t i = 0; i < space->count; i++)
        if (holds(&space->blocked[i], place, margin))
            return &space->blocked[i];
    return NULL;
}

bool load_space_is_clear(const LoadSpace *space, Vec2 place, double margin)
{
    return !blocker(space, place, (Vec2){margin, margin});
}

static Vec2 raised(const LoadSpace *space, Vec2 place, Vec2 margin)
{
    for (const Bounds *in = blocker(space, place, margin); in; in = blocker(space, place, margin))
        place.y = in->max.y + margin.y;
    return place;
}

Vec2 load_space_surface(const LoadSpace *space, Vec2 place)
{
    /* This also lifts it out of the seam between two obstacles that touch. */
    place.y += 3 * touching;
    for (const Bounds *in = blocker(space, place, (Vec2){0, 0}); in;
         in = blocker(space, place, (Vec2){0, 0}))
        place.y = in->max.y + 3 * touching;
    return place;
}

double load_space_slack(const LoadSpace *space, Vec2 place, double height)
{
    double slack = space->reach.max.x - space->reach.min.x + 1;
    for (uint32_t i = 0; i < space->count; i++) {
        const Bounds *bounds = &space->blocked[i];
        if (bounds->max.y > place.y + touching && bounds->min.y < height &&
            !spans(bounds, place.x, 0))
            slack = min_real(slack, max_real(bounds->min.x - place.x, place.x - bounds->max.x));
    }
    return slack;
}

/* The obstacles' sides cut the space into strips. A gap is a free range of heights in one. */
typedef struct {
    double low, high;
    int strip;
    int next; /* the gap that leads on to the goal, or UNSEEN */
} Gap;

typedef struct {
    const LoadSpace *space;
    Vec2 margin;
    double edges[EDGES_MAX];
    int first_gap[EDGES_MAX]; /* of each strip */
    Gap gaps[GAPS_MAX];
    int strip_count, gap_count;
} Chart;

static int compare_reals(const void *a, const void *b)
{
    const double one = *(const double *)a, other = *(const double *)b;
    return COMPARE(one, other);
}

static void cut_strips(Chart *chart)
{
    const LoadSpace *space = chart->space;
    const double left = space->reach.min.x, right = space->reach.max.x;
    size_t count = 0;
    chart->edges[count++] = left;
    chart->edges[count++] = right;
    for (uint32_t i = 0; i < space->count; i++) {
        chart->edges[count++] = clamp(space->blocked[i].min.x - chart->margin.x, left, right);
        chart->edges[count++] = clamp(space->blocked[i].max.x + chart->margin.x, left, right);
    }
    qsort(chart->edges, count, sizeof *chart->edges, compare_reals);
    chart->strip_count = 0;
    for (size_t i = 1; i < count; i++)
        if (chart->edges[i] > chart->edges[chart->strip_count] + 4 * touching)
            chart->edges[++chart->strip_count] = chart->edges[i];
}

/* The lowest underside above `place`, or the top of the rope's reach. */
static double ceiling(const LoadSpace *space, Vec2 place, Vec2 margin)
{
    double height = space->reach.max.y;
    for (uint32_t i = 0; i < space->count; i++) {
        const Bounds *bounds = &space->blocked[i];
        if (spans(bounds, place.x, margin.x) && bounds->max.y + margin.y > place.y + touching)
            height = min_real(height, bounds->min.y - margin.y);
    }
    return height;
}

static void find_gaps(Chart *chart)
{
    const LoadSpace *space = chart->space;
    chart->gap_count = 0;
    for (int strip = 0; strip < chart->strip_count; strip++) {
        chart->first_gap[strip] = chart->gap_count;
        Vec2 place = {(chart->edges[strip] + chart->edges[strip + 1]) / 2, space->reach.min.y};
        while (chart->gap_count < GAPS_MAX) {
            place = raised(space, place, chart->margin);
            if (place.y > space->reach.max.y)
                break;
            const double high = ceiling(space, place, chart->margin);
            if (high > place.y + touching)
                chart->gaps[chart->gap_count++] = (Gap){place.y, high, strip, UNSEEN};
            place.y = max_real(high, place.y) + 2 * touching;
        }
    }
    chart->first_gap[chart->strip_count] = chart->gap_count;
}

/* The gap that the load gets to by going straight up or down from `place`, or UNSEEN. */
static int gap_at(const Chart *chart, Vec2 place)
{
    const LoadSpace *space = chart->space;
    place.x = clamp(place.x, space->reach.min.x, space->reach.max.x);
    place.y = clamp(place.y, space->reach.min.y, space->reach.max.y - 4 * touching);
    place = load_space_surface(space, place);
    const double roof = ceiling(space, place, (Vec2){0, 0});
    int strip = 0;
    while (strip + 1 < chart->strip_count && chart->edges[strip + 1] < place.x)
        strip++;
    for (int i = chart->first_gap[strip]; i < chart->first_gap[strip + 1]; i++)
        if (chart->gaps[i].high + chart->margin.y >= place.y && chart->gaps[i].low < roof)
            return i;
    return UNSEEN;
}

static bool overlap(double low, double high, const Gap *gap)
{
    return max_real(low, gap->low) < min_real(high, gap->high);
}

/* Breadth first, from the goal. It takes higher gaps first, since over is safer than under. */
static void lead_to(Chart *chart, int goal)
{
    int queue[GAPS_MAX];
    int count = 0;
    queue[count++] = goal;
    chart->gaps[goal].next = goal;
    for (int done = 0; done < count; done++) {
        const Gap *gap = &chart->gaps[queue[done]];
        for (int strip = gap->strip - 1; strip <= gap->strip + 1; strip += 2) {
            if (strip < 0 || strip >= chart->strip_count)
                continue;
            for (int i = chart->first_gap[strip + 1] - 1; i >= chart->first_gap[strip]; i--) {
                if (chart->gaps[i].next == UNSEEN &&
                    overlap(gap->low, gap->high, &chart->gaps[i])) {
                    chart->gaps[i].next = queue[done];
                    queue[count++] = i;
                }
            }
        }
    }
}

/* Follows the gaps for as long as one height passes them all. */
static Leg follow(const Chart *chart, int start)
{
    const Gap *gap = &chart->gaps[start];
    Leg leg = {chart->space->goal.x, gap->low, gap->high, true};
    for (const Gap *next = &chart->gaps[gap->next]; next != gap; next = &chart->gaps[gap->next]) {
        if (!overlap(leg.low, leg.high, next)) {
            leg.x = (chart->edges[gap->strip] + chart->edges[gap->strip + 1]) / 2;
            leg.last = false;
            break;
        }
        leg.low = max_real(leg.low, next->low);
        leg.high = min_real(leg.high, next->high);
        gap = next;
    }
    return leg;
}

static bool find_leg(Chart *chart, Vec2 from, Leg *leg)
{
    cut_strips(chart);
    if (chart->strip_count == 0)
        chart->edges[++chart->strip_count] = chart->edges[0];
    find_gaps(chart);
    const int start = gap_at(chart, from), goal = gap_at(chart, chart->space->goal);
    if (start == UNSEEN || goal == UNSEEN)
        return false;
    lead_to(chart, goal);
    if (chart->gaps[start].next == UNSEEN)
        return false;
    *leg = follow(chart, start);
    return true;
}

bool load_path_first_leg(const LoadSpace *space, Vec2 from, Vec2 margin, Leg *leg)
{
    Chart chart;
    chart.space = space;
    chart.margin = margin;
    for (int i = 0; i <= HALVINGS; i++) {
        if (find_leg(&chart, from, leg))
            return true;
        chart.margin = vec_scale(chart.margin, i + 1 < HALVINGS ? 0.5 : 0);
    }
    const double height = max_real(from.y, ceiling(space, from, (Vec2){0, margin.y}));
    *leg = (Leg){from.x, height, height, false};
    return false;
}
