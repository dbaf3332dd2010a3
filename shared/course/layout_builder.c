#include "shared/course/layout_builder.h"

#include "shared/base/memory.h"
#include "shared/course/geometry_builder.h"
#include "shared/sim/race/circle_mover.h"

#include <stdlib.h>

static const double tie_length_max = 200;
/* A miss by less than this is a slip of the mouse. */
static const double touch_tolerance = 0.25;

static const struct {
    const char *name;
    double radius;
} kinds[PROP_KIND_COUNT] = {
    [PROP_ROCK] = {"rock", 0.75},
    [PROP_BALLOON] = {"balloon", 0.75},
    [PROP_BALL] = {"ball", 0.5},
};

bool layout_builder_add_prop(LayoutBuilder *builder, PropDraft prop, Error *error)
{
    if (builder->prop_count == PROPS_MAX)
        return error_set(error, "a course can have at most %d props: remove some", PROPS_MAX);
    prop.radius = prop.radius == 0 ? kinds[prop.kind].radius : grid_snap(prop.radius);
    if (!(prop.radius >= PROP_RADIUS_MIN && prop.radius <= PROP_RADIUS_MAX))
        return error_set(error, "it is %g tiles across: make it %g to %g", 2 * prop.radius,
                         2 * PROP_RADIUS_MIN, 2 * PROP_RADIUS_MAX);
    if (!geometry_snap(&prop.pos, error))
        return false;
    builder->props[builder->prop_count++] = prop;
    return true;
}

bool layout_builder_add_tie(LayoutBuilder *builder, TieDraft tie, Error *error)
{
    if (builder->tie_count == TIES_MAX)
        return error_set(error, "a course can have at most %d ties: remove some", TIES_MAX);
    if (!geometry_snap(&tie.ends[0], error) || !geometry_snap(&tie.ends[1], error))
        return false;
    builder->ties[builder->tie_count++] = tie;
    return true;
}

static int compare_keys(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static int compare_props(const void *left, const void *right)
{
    const PropDraft *a = left;
    const PropDraft *b = right;
    const double first[] = {a->kind, a->pos.x, a->pos.y, a->radius};
    const double second[] = {b->kind, b->pos.x, b->pos.y, b->radius};
    return compare_keys(first, second, COUNT_OF(first));
}

static int compare_ties(const void *left, const void *right)
{
    const Tie *a = left;
    const Tie *b = right;
    const double first[] = {a->from, a->to, a->x, a->y, a->length};
    const double second[] = {b->from, b->to, b->x, b->y, b->length};
    return compare_keys(first, second, COUNT_OF(first));
}

static bool place_prop(const PropDraft *draft, const Geometry *geometry, PropDef *plan,
                       Error *error)
{
    *plan = (PropDef){draft->kind, draft->pos, draft->radius};
    if (geometry_is_clear(geometry, ROLES_BLOCKING, plan->pos, plan->radius))
        return true;
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, plan->pos, 0))
        return error_set(error, "it is inside a solid: move it into the open");
    /* One grid step farther than it needs, so that snapping leaves it clear. */
    const Mover mover = {&plan->pos, &(Vec2){0, 0}, plan->radius + 1.0 / GRID_STEPS, 0};
    ShapeCache nearby;
    shape_cache_gather(&nearby, geometry, bounds_around(plan->pos, mover.radius));
    mover_move(&mover, &nearby, plan->pos);
    return geometry_snap(&plan->pos, error) &&
           (geometry_is_clear(geometry, ROLES_BLOCKING, plan->pos, plan->radius) ||
            error_set(error, "it is wedged inside solids: move it, or make it smaller"));
}

static PropIndex prop_at(const LayoutBuilder *builder, Vec2 point)
{
    PropIndex nearest = NO_PROP;
    double least = touch_tolerance;
    for (PropIndex i = 0; i < builder->prop_count; i++) {
        const double gap = vec_distance(builder->props[i].pos, point) - builder->props[i].radius;
        if (gap < least) {
            nearest = i;
            least = gap;
        }
    }
    return nearest;
}

static bool join_ends(const LayoutBuilder *builder, const TieDraft *draft, const Geometry *geometry,
                      Tie *tie, Error *error)
{
    const PropIndex held[] = {prop_at(builder, draft->ends[0]), prop_at(builder, draft->ends[1])};
    if (held[0] == held[1])
        return error_set(error, "%s: draw it from a prop to another, a solid or an anchor",
                         held[0] == NO_PROP ? "neither end touches a prop"
                                            : "both ends touch the same prop");
    const int far = held[0] < held[1];
    *tie = (Tie){.from = held[!far], .to = held[far]};
    if (tie->to != NO_PROP)
        return true;
    const Vec2 point = draft->ends[far];
    if (geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_ANCHOR, point, touch_tolerance))
        return error_set(error, "one end touches nothing: put it on a prop, a solid or an anchor");
    tie->x = (float)point.x;
    tie->y = (float)point.y;
    return true;
}

static double span_of(const Tie *tie, const PropLayout *layout)
{
    const Vec2 end = tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : layout->props[tie->to].pos;
    return vec_distance(layout->props[tie->from].pos, end);
}

static bool cut_to_length(Tie *tie, double wanted, const PropLayout *layout, Error *error)
{
    const double span = span_of(tie, layout);
    if (wanted != 0 && wanted < span - touch_tolerance)
        return error_set(error,
                         "its length is %g, but it spans %.2f tiles, counting from a prop's "
                         "centre: lengthen it, or remove the property",
                         wanted, span);
    const double length = max_real(wanted, span + TIE_MARGIN);
    if (length > tie_length_max)
        return error_set(error, "it is longer than %g tiles: shorten it", tie_length_max);
    tie->length = (float)grid_snap(length);
    return true;
}

bool layout_builder_finish(LayoutBuilder *builder, const Geometry *geometry, PropLayout *layout,
                           Error *error)
{
    *layout = (PropLayout){.prop_count = builder->prop_count, .tie_count = builder->tie_count};
    qsort(builder->props, builder->prop_count, sizeof(PropDraft), compare_props);
    for (size_t i = 0; i < builder->prop_count; i++) {
        const PropDraft *draft = &builder->props[i];
        if (!place_prop(draft, geometry, &layout->props[i], error))
            return error_within(error, "object %.0f (%s)", draft->id, kinds[draft->kind].name);
    }
    for (size_t i = 0; i < builder->tie_count; i++) {
        const TieDraft *draft = &builder->ties[i];
        if (!join_ends(builder, draft, geometry, &layout->ties[i], error) ||
            !cut_to_length(&layout->ties[i], draft->length, layout, error))
            return error_within(error, "object %.0f (tie)", draft->id);
    }
    qsort(layout->ties, layout->tie_count, sizeof(Tie), compare_ties);
    return true;
}

static bool is_sound_tie(const Tie *tie, const PropLayout *layout)
{
    if (tie->from >= layout->prop_count || tie->to <= tie->from ||
        (tie->to != NO_PROP && tie->to >= layout->prop_count))
        return false;
    return tie->length <= tie_length_max && span_of(tie, layout) <= tie->length;
}

bool layout_check(const PropLayout *layout, const Geometry *geometry, Error *error)
{
    for (size_t i = 0; i < layout->prop_count; i++) {
        const PropDef *prop = &layout->props[i];
        if (!(prop->radius >= PROP_RADIUS_MIN && prop->radius <= PROP_RADIUS_MAX) ||
            !geometry_is_clear(geometry, ROLES_BLOCKING, prop->pos, prop->radius))
            return error_set(error, "a %s is the wrong size, or inside a solid",
                             kinds[prop->kind].name);
    }
    for (size_t i = 0; i < layout->tie_count; i++)
        if (!is_sound_tie(&layout->ties[i], layout))
            return error_set(error, "a tie is the wrong length, or holds nothing");
    return true;
}
