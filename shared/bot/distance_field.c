#include "shared/bot/distance_field.h"

#include "shared/base/memory.h"
#include "shared/bot/door_groups.h"
#include "shared/bot/lifts.h"
#include "shared/sim/race/device_step.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS_MAX = 1 << 19, DISTANCES_MAX = 1 << 23, WAYS = 8, CELLS_PER_ASK = 64 };

/* At this spacing every gap that fits a racer holds a line of cells. */
static const double finest_spacing = RACER_RADIUS;
/* Room to fly round the outside of the course. */
static const double margin = 8;
static const float unreached = 1e9F;
/* Added to a straight line where the grid knows no way, so that known ways rank first. */
static const double detour = 10000;

/* Added for each cell of a crack that looks too narrow, so that any wider way is preferred. */
static const float squeeze = 100;

/* Multiplies a step up through the empty air, in a course that has springs or the like instead. */
static const float unaided_climb = 8;

/* Way n + 4 is the opposite of way n. */
static const struct {
    int x, y;
} ways[WAYS] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* There is one for each set of door groups that may be shut. The caller holds the one in which all
 * are, and that owns the others. */
struct DistanceField {
    const Level *level;
    const Geometry *geometry;
    PosedLevel posed; /* what `geometry` is part of, if there are doors */
    DoorGroups groups;
    unsigned shut;          /* bit n: group n is shut in it */
    DistanceField **family; /* all of them, by `shut` */
    Roles obstacles;
    Vec2 origin;
    double spacing;
    int columns, rows, cell_count;
    uint8_t *open_ways; /* per cell: bit n is set if way n is open */
    bool *cramped;      /* per cell */
    bool *unaided; /* per cell: nothing takes a racer up here; NULL if the level has no lifts */
    uint8_t
        *portals; /* per cell: 1 + the number of the portal that it is in; NULL if there are none */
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

static bool goes_on_at(DistanceField *field, int cell)
{
    if (cell % CELLS_PER_ASK == 0 && !field->abandoned)
        field->abandoned = !field->keep_going(field->context);
    return cell < field->cell_count && !field->abandoned;
}

static void lay_grid(DistanceField *field)
{
    const Bounds bounds = field->geometry->bounds;
    const Vec2 size = vec_sub(bounds.max, bounds.min);
    const double stages = field->geometry->checkpoint_count + 1;
    const double cells_max = min_real(CELLS_MAX, DISTANCES_MAX / stages);
    field->origin = vec_sub(bounds.min, (Vec2){margin, margin});
    field->spacing = finest_spacing;
    for (;;) {
        field->columns = (int)((size.x + 2 * margin) / field->spacing) + 2;
        field->rows = (int)((size.y + 2 * margin) / field->spacing) + 2;
        if ((double)field->columns * field->rows <= cells_max)
            break;
        field->spacing *= 1.25;
    }
    field->cell_count = field->columns * field->rows;
}

static Vec2 cell_pos(const DistanceField *field, int cell)
{
    const int row = cell / field->columns;
    return vec_along(field->origin, (Vec2){cell % field->columns, row}, field->spacing);
}

static int neighbour(const DistanceField *field, int cell, int way)
{
    return cell + ways[way].y * field->columns + ways[way].x;
}

static bool leaves_grid(const DistanceField *field, int cell, int way)
{
    const int column = cell % field->columns + ways[way].x;
    const int row = cell / field->columns + ways[way].y;
    return column < 0 || column >= field->columns || row < 0 || row >= field->rows;
}

static bool is_open_between(const Geometry *geometry, Roles obstacles, Vec2 from, Vec2 to)
{
    const double clearance = RACER_RADIUS / 4;
    const Cast cast = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to), clearance};
    return geometry_is_clear(geometry, obstacles, from, clearance) &&
           !geometry_cast(geometry, obstacles, &cast).shape;
}

/* Whether a racer at `pos`, pushed out of what it overlaps, finds room within the same cell. */
static bool has_room_near(const Geometry *geometry, Roles obstacles, Vec2 pos)
{
    const double radius = 0.98 * RACER_RADIUS;
    Vec2 centre = pos;
    for (int pass = 0; pass < 2; pass++) {
        const Bounds area = bounds_around(centre, radius);
        uint32_t cursor = 0;
        for (const Shape *shape; (shape = geometry_next(geometry, obstacles, area, &cursor));) {
            const Hit touch = shape_nearest(shape, centre);
            centre = vec_along(centre, touch.normal, max_real(radius - touch.distance, 0));
        }
    }
    return vec_distance(centre, pos) < 0.75 * finest_spacing &&
           geometry_is_clear(geometry, obstacles, centre, 0.98 * radius);
}

static void link_cell(DistanceField *field, int cell)
{
    const Vec2 pos = cell_pos(field, cell);
    const bool roomy =
        geometry_is_clear(field->geometry, field->obstacles, pos, 2 * field->spacing);
    field->cramped[cell] = !roomy && !has_room_near(field->geometry, field->obstacles, pos);
    for (int way = 0; way < WAYS / 2; way++) {
        if (leaves_grid(field, cell, way))
            continue;
        const int next = neighbour(field, cell, way);
        if (roomy ||
            is_open_between(field->geometry, field->obstacles, pos, cell_pos(field, next))) {
            field->open_ways[cell] |= (uint8_t)(1 << way);
            field->open_ways[next] |= (uint8_t)(1 << (way + WAYS / 2));
        }
    }
}

static float *stage_distances(const DistanceField *field, uint32_t stage)
{
    return field->distances + (size_t)stage * (size_t)field->cell_count;
}

static bool is_at_gate(const DistanceField *field, uint32_t stage, Vec2 pos)
{
    const double reach = RACER_RADIUS + field->spacing / 2;
    const Bounds area = bounds_around(pos, reach);
    if (!bounds_overlap(area, field->geometry->gates[stage]))
        return false;
    const Roles roles = 1 << ROLE_CHECKPOINT | 1 << ROLE_FINISH;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(field->geometry, roles, area, &cursor));)
        if (shape->gate == stage && shape_nearest(shape, pos).distance <= reach)
            return true;
    return false;
}

static bool is_at_opener(const DistanceField *field, int group, Vec2 pos)
{
    const DeviceList *devices = &field->level->devices;
    for (int i = 0; i < devices->count; i++)
        if ((field->groups.openers[group] >> i & 1) &&
            device_touches(&devices->items[i], pos, max_real(RACER_RADIUS, field->spacing)))
            return true;
    return false;
}

/* A gate's cells start at the next stage's distances, so a route enters it where it can best go on.
 */
static void seed_gate(DistanceField *field, uint32_t stage, Frontier *frontier)
{
    const bool last = stage == field->geometry->checkpoint_count;
    float *distances = stage_distances(field, stage);
    for (int cell = 0; goes_on_at(field, cell); cell++) {
        distances[cell] = unreached;
        if (field->open_ways[cell] && is_at_gate(field, stage, cell_pos(field, cell)))
            distances[cell] = last ? 0 : stage_distances(field, stage + 1)[cell];
        for (int group = 0; field->shut >> group && field->open_ways[cell]; group++)
            if ((field->shut >> group & 1) && is_at_opener(field, group, cell_pos(field, cell))) {
                const DistanceField *opened = field->family[field->shut & ~(1U << group)];
                distances[cell] = fminf(distances[cell], stage_distances(opened, stage)[cell]);
            }
        if (distances[cell] < unreached)
            frontier_push(frontier, (Lead){distances[cell], cell});
    }
}

static int nearest_cell(const DistanceField *field, Vec2 pos)
{
    const Vec2 place = vec_scale(vec_sub(pos, field->origin), 1 / field->spacing);
    return (int)(place.y + 0.5) * field->columns + (int)(place.x + 0.5);
}

static void improve(float *distances, Frontier *frontier, Lead lead)
{
    if (lead.distance < distances[lead.cell]) {
        distances[lead.cell] = lead.distance;
        frontier_push(frontier, lead);
    }
}

/* If `lead` is the middle of a portal, the cells round its other end are just as far. */
static void flood_through_portal(const DistanceField *field, Lead lead, float *distances,
                                 Frontier *frontier)
{
    const DeviceList *devices = &field->level->devices;
    const Device *exit = &devices->items[field->portals[lead.cell] - 1];
    if (lead.cell != nearest_cell(field, bounds_centre(exit->bounds)))
        return;
    const int entry = 1 + (int)(device_other_portal(devices, exit) - devices->items);
    for (int cell = 0; cell < field->cell_count; cell++)
        for (int way = 0; way < WAYS && field->portals[cell] == entry; way++) {
            const int next = neighbour(field, cell, way);
            if ((field->open_ways[cell] >> way & 1) && field->portals[next] != entry)
                improve(distances, frontier, (Lead){lead.distance + (float)field->spacing, next});
        }
}

/* Dijkstra's algorithm, from the gate backwards. */
static void flood(DistanceField *field, uint32_t stage)
{
    const float lengths[] = {(float)field->spacing, (float)(field->spacing * sqrt(2))};
    float *distances = stage_distances(field, stage);
    Frontier frontier = {0};
    seed_gate(field, stage, &frontier);
    while (frontier.count > 0 && !field->abandoned) {
        const Lead lead = frontier_pop(&frontier);
        if (lead.distance > distances[lead.cell])
            continue;
        const float leaving = lead.distance + (field->cramped[lead.cell] ? squeeze : 0);
        const uint8_t portal = field->portals ? field->portals[lead.cell] : 0;
        const float climb = field->unaided && field->unaided[lead.cell] ? unaided_climb : 1;
        if (portal)
            flood_through_portal(field, lead, distances, &frontier);
        for (int way = 0; way < WAYS; way++) {
            const Lead next = {leaving + lengths[way % 2] * (ways[way].y < 0 ? climb : 1),
                               neighbour(field, lead.cell, way)};
            /* Whoever steps into a portal is no longer there. */
            if ((field->open_ways[lead.cell] >> way & 1) &&
                (!portal || field->portals[next.cell] == portal))
                improve(distances, &frontier, next);
        }
    }
    free(frontier.leads);
}

static uint8_t portal_at(const DistanceField *field, Vec2 pos)
{
    const DeviceList *devices = &field->level->devices;
    for (int i = 0; i < devices->count; i++)
        if (devices->items[i].kind == DEVICE_PORTAL &&
            device_touches(&devices->items[i], pos, max_real(RACER_RADIUS, field->spacing)) &&
            device_other_portal(devices, &devices->items[i]))
            return (uint8_t)(1 + i);
    return 0;
}

/* For the field with no door shut. The others share its `unaided` and `portals`. */
static void survey(DistanceField *field)
{
    const size_t count = (size_t)field->cell_count;
    if (level_has_lifts(field->level))
        field->unaided = allocate(count, sizeof *field->unaided);
    if (devices_include(&field->level->devices, DEVICE_PORTAL))
        field->portals = allocate(count, sizeof *field->portals);
    for (int cell = 0; goes_on_at(field, cell); cell++) {
        link_cell(field, cell);
        if (field->unaided)
            field->unaided[cell] = !can_rise_at(field->level, cell_pos(field, cell));
        if (field->portals)
            field->portals[cell] = portal_at(field, cell_pos(field, cell));
    }
}

static bool is_near_a_door(const DistanceField *field, int cell)
{
    const Bounds area = bounds_around(cell_pos(field, cell), 4 * field->spacing);
    for (uint32_t i = 0; i < field->geometry->overlay_count; i++)
        if (bounds_overlap(field->geometry->overlay[i]->bounds, area))
            return true;
    return false;
}

/* Takes the links of the field with no door shut, and makes those near its own doors again. */
static void shut_doors(DistanceField *field)
{
    DeviceStates states = {0};
    for (int group = 0; group < field->groups.count; group++)
        states.active |= field->shut >> group & 1 ? field->groups.doors[group] : 0;
    field->geometry = &devices_pose(&field->posed, &states, field->level)->geometry;
    memcpy(field->open_ways, field->family[0]->open_ways, (size_t)field->cell_count);
    memcpy(field->cramped, field->family[0]->cramped, (size_t)field->cell_count * sizeof(bool));
    for (int cell = 0; goes_on_at(field, cell); cell++) {
        if (!is_near_a_door(field, cell))
            continue;
        for (int way = 0; way < WAYS / 2; way++)
            if (field->open_ways[cell] >> way & 1) {
                field->open_ways[cell] &= (uint8_t) ~(1 << way);
                field->open_ways[neighbour(field, cell, way)] &= (uint8_t) ~(1 << (way + WAYS / 2));
            }
        link_cell(field, cell);
    }
}

static size_t distance_count(const DistanceField *field)
{
    return (field->geometry->checkpoint_count + 1) * (size_t)field->cell_count;
}

/* Those with fewer groups shut must be in the family already. */
static DistanceField *add_to_family(const DistanceField *model, unsigned shut)
{
    DistanceField *field = model->family[shut] = allocate(1, sizeof *field);
    *field = *model;
    field->shut = shut;
    field->open_ways = allocate((size_t)field->cell_count, sizeof *field->open_ways);
    field->cramped = allocate((size_t)field->cell_count, sizeof *field->cramped);
    field->distances = allocate(distance_count(field), sizeof *field->distances);
    if (shut == 0)
        survey(field);
    else
        shut_doors(field);
    for (uint32_t stage = field->geometry->checkpoint_count + 1; stage-- > 0;)
        flood(field, stage);
    return field;
}

DistanceField *distance_field_create(const Level *level, Roles obstacles,
                                     bool (*keep_going)(void *context), void *context)
{
    DistanceField model = {.level = level,
                           .geometry = &level->geometry,
                           .family = allocate(1 << DOOR_GROUPS_MAX, sizeof(DistanceField *)),
                           .obstacles = obstacles,
                           .keep_going = keep_going,
                           .context = context};
    lay_grid(&model);
    int group_max = DOOR_GROUPS_MAX;
    while (group_max > 1 && distance_count(&model) << group_max > (size_t)4 * DISTANCES_MAX)
        group_max--;
    model.groups = door_groups_find(&level->devices, group_max);
    DistanceField *field = add_to_family(&model, 0);
    for (unsigned shut = 1; shut < 1U << model.groups.count && !field->abandoned; shut++)
        field = add_to_family(model.family[0], shut);
    if (!field->abandoned)
        return field;
    distance_field_destroy(field);
    return NULL;
}

void distance_field_destroy(DistanceField *field)
{
    DistanceField **family = field->family;
    free(field->unaided);
    free(field->portals);
    for (int i = 0; i < 1 << DOOR_GROUPS_MAX && family[i]; i++) {
        free(family[i]->open_ways);
        free(family[i]->cramped);
        free(family[i]->distances);
        free(family[i]);
    }
    free(family);
}

/* By way of the best of the four cells round `pos`. */
static double grid_distance(const DistanceField *field, uint32_t stage, Vec2 pos)
{
    const Vec2 place = vec_scale(vec_sub(pos, field->origin), 1 / field->spacing);
    const int column = (int)clamp(place.x, 0, field->columns - 2);
    const int row = (int)clamp(place.y, 0, field->rows - 2);
    const float *distances = stage_distances(field, stage);
    double best = unreached;
    for (int y = row; y <= row + 1; y++)
        for (int x = column; x <= column + 1; x++)
            best = min_real(best, distances[y * field->columns + x] +
                                      vec_distance(place, (Vec2){x, y}) * field->spacing);
    return best;
}

const DistanceField *distance_field_for(const DistanceField *field, const DeviceStates *states)
{
    return field->family[door_groups_shut(&field->groups, states)];
}

bool distance_field_is_walled_off(const DistanceField *field)
{
    field = field->family[0]; /* a prop may press a plate that no racer can reach */
    return field->spacing == finest_spacing &&
           grid_distance(field, 0, field->geometry->start) >= unreached;
}

double distance_field_distance(const DistanceField *field, uint32_t stage, Vec2 pos)
{
    const double known = grid_distance(field, stage, pos);
    if (known < unreached)
        return known;
    const Geometry *geometry = field->geometry;
    double distance = detour;
    for (; stage <= geometry->checkpoint_count; stage++) {
        const Vec2 gate = bounds_centre(geometry->gates[stage]);
        distance += vec_distance(pos, gate);
        pos = gate;
    }
    return distance;
}
