#include "shared/pilot/guide.h"

#include "shared/base/memory.h"
#include "shared/sim/racer.h"

#include <stdlib.h>

enum { CELLS_MAX = 1 << 19, DISTANCES_MAX = 1 << 23, WAYS = 8, CELLS_PER_ASK = 64 };

static const Roles obstacles = ROLES_BLOCKING | 1 << ROLE_HAZARD;
/* At this spacing every gap that fits a racer holds a line of cells. */
static const double finest_spacing = RACER_RADIUS;
/* Room to fly round the outside of the course. */
static const double margin = 8;
static const float unreached = 1e9F;
/* Added to a straight line where the grid knows no way, so that known ways rank first. */
static const double detour = 10000;

/* Added for each cell of a crack that looks too narrow, so that any wider way is preferred. */
static const float squeeze = 100;

/* Way n + 4 is the opposite of way n. */
static const struct {
    int x, y;
} ways[WAYS] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

struct Guide {
    const Geometry *geometry;
    Vec2 origin;
    double spacing;
    int columns, rows, cell_count;
    uint8_t *links;   /* per cell: bit n is set if way n is open */
    bool *cramped;    /* per cell */
    float *distances; /* per stage, then per cell */
    bool (*keep_going)(void *context);
    void *context;
    bool abandoned;
};

typedef struct {
    float distance;
    int cell;
} Lead;

/* A binary heap, nearest first. */
typedef struct {
    Lead *leads;
    size_t count, capacity;
} Frontier;

static void frontier_push(Frontier *frontier, Lead lead)
{
    frontier->leads =
        reserve(frontier->leads, &frontier->capacity, frontier->count + 1, sizeof(Lead));
    size_t hole = frontier->count++;
    for (; hole > 0 && frontier->leads[(hole - 1) / 2].distance > lead.distance;
         hole = (hole - 1) / 2)
        frontier->leads[hole] = frontier->leads[(hole - 1) / 2];
    frontier->leads[hole] = lead;
}

static Lead frontier_pop(Frontier *frontier)
{
    Lead *leads = frontier->leads;
    const Lead nearest = leads[0];
    const Lead last = leads[--frontier->count];
    size_t hole = 0;
    for (size_t child = 1; child < frontier->count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < frontier->count && leads[child + 1].distance < leads[child].distance)
            child++;
        if (leads[child].distance >= last.distance)
            break;
        leads[hole] = leads[child];
    }
    leads[hole] = last;
    return nearest;
}

static bool goes_on_at(Guide *guide, int cell)
{
    if (cell % CELLS_PER_ASK == 0 && !guide->abandoned)
        guide->abandoned = !guide->keep_going(guide->context);
    return cell < guide->cell_count && !guide->abandoned;
}

static void lay_grid(Guide *guide)
{
    const Bounds bounds = guide->geometry->bounds;
    const Vec2 size = vec_sub(bounds.max, bounds.min);
    const double stages = guide->geometry->checkpoint_count + 1;
    const double cells_max = lesser(CELLS_MAX, DISTANCES_MAX / stages);
    guide->origin = vec_sub(bounds.min, (Vec2){margin, margin});
    guide->spacing = finest_spacing;
    for (;;) {
        guide->columns = (int)((size.x + 2 * margin) / guide->spacing) + 2;
        guide->rows = (int)((size.y + 2 * margin) / guide->spacing) + 2;
        if ((double)guide->columns * guide->rows <= cells_max)
            break;
        guide->spacing *= 1.25;
    }
    guide->cell_count = guide->columns * guide->rows;
}

static Vec2 cell_pos(const Guide *guide, int cell)
{
    const int row = cell / guide->columns;
    return vec_along(guide->origin, (Vec2){cell % guide->columns, row}, guide->spacing);
}

static int neighbour(const Guide *guide, int cell, int way)
{
    return cell + ways[way].y * guide->columns + ways[way].x;
}

static bool leaves_grid(const Guide *guide, int cell, int way)
{
    const int column = cell % guide->columns + ways[way].x;
    const int row = cell / guide->columns + ways[way].y;
    return column < 0 || column >= guide->columns || row < 0 || row >= guide->rows;
}

static bool is_open_between(const Geometry *geometry, Vec2 from, Vec2 to)
{
    const double clearance = RACER_RADIUS / 4;
    const Cast cast = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to), clearance};
    return geometry_is_clear(geometry, obstacles, from, clearance) &&
           !geometry_cast(geometry, obstacles, &cast).shape;
}

/* Whether a racer at `pos`, pushed out of what it overlaps, finds room within the same cell. */
static bool has_room_near(const Geometry *geometry, Vec2 pos)
{
    const double radius = 0.98 * RACER_RADIUS;
    Vec2 centre = pos;
    for (int pass = 0; pass < 2; pass++) {
        const Bounds area = bounds_around(centre, radius);
        uint32_t cursor = 0;
        for (const Shape *shape; (shape = geometry_next(geometry, obstacles, area, &cursor));) {
            const Touch touch = shape_nearest(shape, centre);
            centre = vec_along(centre, touch.normal, greater(radius - touch.distance, 0));
        }
    }
    return vec_distance(centre, pos) < 0.75 * finest_spacing &&
           geometry_is_clear(geometry, obstacles, centre, 0.98 * radius);
}

static void link_cell(Guide *guide, int cell)
{
    const Vec2 pos = cell_pos(guide, cell);
    const bool roomy = geometry_is_clear(guide->geometry, obstacles, pos, 2 * guide->spacing);
    guide->cramped[cell] = !roomy && !has_room_near(guide->geometry, pos);
    for (int way = 0; way < WAYS / 2; way++) {
        if (leaves_grid(guide, cell, way))
            continue;
        const int next = neighbour(guide, cell, way);
        if (roomy || is_open_between(guide->geometry, pos, cell_pos(guide, next))) {
            guide->links[cell] |= (uint8_t)(1 << way);
            guide->links[next] |= (uint8_t)(1 << (way + WAYS / 2));
        }
    }
}

static float *stage_distances(const Guide *guide, uint32_t stage)
{
    return guide->distances + (size_t)stage * (size_t)guide->cell_count;
}

static bool is_at_gate(const Guide *guide, uint32_t stage, Vec2 pos)
{
    const double reach = RACER_RADIUS + guide->spacing / 2;
    const Bounds area = bounds_around(pos, reach);
    if (!bounds_overlap(area, guide->geometry->gates[stage]))
        return false;
    const Roles roles = 1 << ROLE_CHECKPOINT | 1 << ROLE_FINISH;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(guide->geometry, roles, area, &cursor));)
        if (shape->gate == stage && shape_nearest(shape, pos).distance <= reach)
            return true;
    return false;
}

/* A gate's cells start at the next stage's distances, so the way in suits the way on. */
static void seed_gate(Guide *guide, uint32_t stage, Frontier *frontier)
{
    const bool last = stage == guide->geometry->checkpoint_count;
    float *distances = stage_distances(guide, stage);
    for (int cell = 0; goes_on_at(guide, cell); cell++) {
        distances[cell] = unreached;
        if (guide->links[cell] && is_at_gate(guide, stage, cell_pos(guide, cell)))
            distances[cell] = last ? 0 : stage_distances(guide, stage + 1)[cell];
        if (distances[cell] < unreached)
            frontier_push(frontier, (Lead){distances[cell], cell});
    }
}

/* Dijkstra's algorithm. */
static void flood(Guide *guide, uint32_t stage)
{
    const float lengths[] = {(float)guide->spacing, (float)(guide->spacing * sqrt(2))};
    float *distances = stage_distances(guide, stage);
    Frontier frontier = {0};
    seed_gate(guide, stage, &frontier);
    while (frontier.count > 0 && !guide->abandoned) {
        const Lead lead = frontier_pop(&frontier);
        if (lead.distance > distances[lead.cell])
            continue;
        const float leaving = lead.distance + (guide->cramped[lead.cell] ? squeeze : 0);
        for (int way = 0; way < WAYS; way++) {
            const Lead next = {leaving + lengths[way % 2], neighbour(guide, lead.cell, way)};
            if (guide->links[lead.cell] >> way & 1 && next.distance < distances[next.cell]) {
                distances[next.cell] = next.distance;
                frontier_push(&frontier, next);
            }
        }
    }
    free(frontier.leads);
}

Guide *guide_create(const Geometry *geometry, bool (*keep_going)(void *context), void *context)
{
    const uint32_t stages = geometry->checkpoint_count + 1;
    Guide *guide = allocate(1, sizeof *guide);
    *guide = (Guide){.geometry = geometry, .keep_going = keep_going, .context = context};
    lay_grid(guide);
    guide->links = allocate((size_t)guide->cell_count, sizeof *guide->links);
    guide->cramped = allocate((size_t)guide->cell_count, sizeof *guide->cramped);
    guide->distances = allocate(stages * (size_t)guide->cell_count, sizeof *guide->distances);
    for (int cell = 0; goes_on_at(guide, cell); cell++)
        link_cell(guide, cell);
    for (uint32_t stage = stages; stage-- > 0;)
        flood(guide, stage);
    if (!guide->abandoned)
        return guide;
    guide_destroy(guide);
    return NULL;
}

void guide_destroy(Guide *guide)
{
    free(guide->links);
    free(guide->cramped);
    free(guide->distances);
    free(guide);
}

/* By way of the best of the four cells round `pos`. */
static double grid_distance(const Guide *guide, uint32_t stage, Vec2 pos)
{
    const Vec2 place = vec_scale(vec_sub(pos, guide->origin), 1 / guide->spacing);
    const int column = (int)clamp(place.x, 0, guide->columns - 2);
    const int row = (int)clamp(place.y, 0, guide->rows - 2);
    const float *distances = stage_distances(guide, stage);
    double best = unreached;
    for (int y = row; y <= row + 1; y++)
        for (int x = column; x <= column + 1; x++)
            best = lesser(best, distances[y * guide->columns + x] +
                                    vec_distance(place, (Vec2){x, y}) * guide->spacing);
    return best;
}

bool guide_is_walled_off(const Guide *guide)
{
    return guide->spacing == finest_spacing &&
           grid_distance(guide, 0, guide->geometry->start) >= unreached;
}

double guide_distance(const Guide *guide, uint32_t stage, Vec2 pos)
{
    const double known = grid_distance(guide, stage, pos);
    if (known < unreached)
        return known;
    const Geometry *geometry = guide->geometry;
    double distance = detour;
    for (; stage <= geometry->checkpoint_count; stage++) {
        const Vec2 gate = bounds_centre(geometry->gates[stage]);
        distance += vec_distance(pos, gate);
        pos = gate;
    }
    return distance;
}
