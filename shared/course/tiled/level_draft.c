#include "shared/course/tiled/level_draft.h"

#include "shared/course/device_warnings.h"
#include "shared/course/tiled/devices.h"
#include "shared/course/tiled/hints.h"
#include "shared/course/tiled/json.h"

#include <string.h>

static const double point_trigger_radius = 1.5;

typedef struct {
    GeometryBuilder *builder;
    Role role;
    double order;
} Area;

static bool add_piece(void *context, const Vec2 *corners, size_t count, Error *error)
{
    const Area *area = context;
    return geometry_builder_add(area->builder, area->role, area->order, corners, count, error);
}

static bool add_area(LevelDraft *draft, const DraftObject *object, double order, Error *error)
{
    Area area = {draft->builder, object->part->role, order};
    const double point_radius = ROLES_TRIGGER >> object->part->role & 1 ? point_trigger_radius : 0;
    return outline_split(&object->outline, point_radius, &(PieceSink){add_piece, &area}, error);
}

static bool add_shape(LevelDraft *draft, const DraftObject *object, Error *error)
{
    return add_area(draft, object, 0, error);
}

static bool add_checkpoint(LevelDraft *draft, const DraftObject *object, Error *error)
{
    const json_t *property = tiled_property(object->json, "order");
    double order = 0;
    if (!tiled_property_number(object->json, "order", &order, error))
        return false;
    draft->checkpoints += object->json != draft->last_checkpoint;
    draft->last_checkpoint = object->json;
    draft->unordered_checkpoints += !property;
    if (draft->checkpoints > 1 && draft->unordered_checkpoints > 0)
        return error_set(error,
                         "there are several checkpoints, and %s has no order: give each an "
                         "int property \"order\"",
                         property ? "an earlier one" : "this one");
    return add_area(draft, object, order, error);
}

static bool add_anchor(LevelDraft *draft, const DraftObject *object, Error *error)
{
    const Vec2 centre = outline_centre(&object->outline);
    return geometry_builder_add(draft->builder, ROLE_ANCHOR, 0, &centre, 1, error);
}

static bool add_start(LevelDraft *draft, const DraftObject *object, Error *error)
{
    if (draft->start_source)
        return error_set(error, "it is a second start: keep only one");
    draft->start = outline_centre(&object->outline);
    draft->start_source = object->json;
    return true;
}

static bool add_prop(LevelDraft *draft, const DraftObject *object, Error *error)
{
    const Outline *outline = &object->outline;
    PropDraft prop = {object->part->prop, outline_centre(outline), 0, object->id};
    if (json_object_get(object->json, "polygon") || outline->kind == OUTLINE_POLYLINE)
        return error_set(error, "a prop is a circle: draw a point, an ellipse or a rectangle");
    if (outline->kind != OUTLINE_POINT)
        prop.radius = (vec_distance(outline->points[0], outline->points[1]) +
                       vec_distance(outline->points[1], outline->points[2])) /
                      4;
    return layout_builder_add_prop(&draft->layout, prop, error);
}

static bool add_tie(LevelDraft *draft, const DraftObject *object, Error *error)
{
    const Outline *outline = &object->outline;
    if (outline->count != 2)
        return error_set(error, "a tie is a straight line: draw a polyline of two points");
    TieDraft tie = {{outline->points[0], outline->points[1]}, 0, object->id};
    return tiled_property_number(object->json, "length", &tie.length, error) &&
           layout_builder_add_tie(&draft->layout, tie, error);
}

static bool add_hint(LevelDraft *draft, const DraftObject *object, Error *error)
{
    return tiled_hint_read(object->json, outline_bounds(&object->outline), &draft->course->hints,
                           error);
}

/* A switch has an anchor, so that every kit can hook it. */
static bool add_device(LevelDraft *draft, const DraftObject *object, Error *error)
{
    return tiled_device_read(object->json, object->part->device, &object->outline, &draft->devices,
                             &draft->course->warnings, error) &&
           (object->part->device != DEVICE_SWITCH || add_anchor(draft, object, error));
}

static bool add_to_task(LevelDraft *draft, const DraftObject *object, Error *error)
{
    return tiled_task_add(draft->task, object->part->task_part, object->json, &object->outline,
                          error);
}

static bool add_ship(LevelDraft *draft, const DraftObject *object, Error *error)
{
    return add_to_task(draft, object, error) && add_shape(draft, object, error);
}

bool level_draft_add(LevelDraft *draft, const DraftObject *object, Error *error)
{
    static bool (*const adders[])(LevelDraft *, const DraftObject *, Error *) = {
        [PART_SHAPE] = add_shape,   [PART_CHECKPOINT] = add_checkpoint,
        [PART_ANCHOR] = add_anchor, [PART_PROP] = add_prop,
        [PART_TIE] = add_tie,       [PART_START] = add_start,
        [PART_HINT] = add_hint,     [PART_DEVICE] = add_device,
        [PART_TASK] = add_to_task,  [PART_SHIP] = add_ship,
    };
    return adders[object->part->kind](draft, object, error);
}

bool level_draft_add_moving(LevelDraft *draft, const DraftObject *object, const TiledFrame *frame,
                            Error *error)
{
    const Vec2 centre = outline_centre(&object->outline);
    const PieceSink sink = tiled_moving_sink(&draft->moving);
    if (!tiled_moving_read(&draft->moving, object->json, object->part->role, centre, frame,
                           &draft->course->warnings, error))
        return false;
    if (object->part->role == ROLE_ANCHOR)
        return moving_builder_add_shape(&draft->moving.builder, &centre, 1, error);
    return outline_split(&object->outline,
                         object->part->role == ROLE_HAZARD ? point_trigger_radius : 0, &sink,
                         error);
}

static bool check_start(const LevelDraft *draft, const Geometry *geometry, Error *error)
{
    const json_t *source = draft->start_source;
    return geometry_is_clear(geometry, ROLES_BLOCKING, geometry->start, 0) ||
           error_set(error, "%s %.0f (start): it is inside a solid: move it into the open",
                     strcmp(tiled_text(source, "type"), "tilelayer") == 0 ? "layer" : "object",
                     tiled_number_in(source, "id"));
}

void level_draft_begin(LevelDraft *draft, const json_t *map, TiledTask *task, Course *course)
{
    *draft = (LevelDraft){course, geometry_builder_create(), .task = task};
    if (!task)
        tiled_moving_begin(&draft->moving, map);
}

bool level_draft_finish(LevelDraft *draft, const json_t *map, Error *error)
{
    Level *level = &draft->course->level;
    Warnings *warnings = &draft->course->warnings;
    if (!geometry_builder_finish(draft->builder, draft->start, &level->geometry, error))
        return false;
    if (draft->task)
        return tiled_task_finish(draft->task, map, draft->course, error);
    if (!check_start(draft, &level->geometry, error) ||
        !layout_builder_finish(&draft->layout, &level->geometry, &level->layout, error) ||
        !device_builder_finish(&draft->devices, level, error) ||
        !tiled_moving_finish(&draft->moving, &draft->devices, level, warnings, error))
        return false;
    devices_warn(&draft->devices, level, warnings);
    return true;
}

void level_draft_clear(LevelDraft *draft)
{
    device_builder_clear(&draft->devices);
    moving_builder_clear(&draft->moving.builder);
    geometry_builder_destroy(draft->builder);
}
