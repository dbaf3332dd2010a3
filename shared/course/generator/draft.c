#include "shared/course/generator/draft.h"

enum { TILE = 32 }; /* pixels */

static void reach(Draft *draft, int x)
{
    if (x > draft->width)
        draft->width = x;
}

static json_t *add_object(Draft *draft, const char *role, DraftPoint top_left, int width,
                          int height)
{
    if (!draft->objects)
        draft->objects = json_array();
    json_t *object = json_pack(
        "{si ss ss si si si si si sb}", "id", (int)json_array_size(draft->objects) + 1, "name", "",
        "type", role, "x", top_left.x * TILE, "y", (DRAFT_TOP - top_left.y) * TILE, "width",
        width * TILE, "height", height * TILE, "rotation", 0, "visible", 1);
    json_array_append_new(draft->objects, object);
    reach(draft, top_left.x + width);
    return object;
}

json_t *draft_point(Draft *draft, const char *role, int x, int y)
{
    json_t *object = add_object(draft, role, (DraftPoint){x, y}, 0, 0);
    json_object_set_new(object, "point", json_true());
    return object;
}

json_t *draft_box(Draft *draft, const char *role, int left, int bottom, int right, int top)
{
    return add_object(draft, role, (DraftPoint){left, top}, right - left, top - bottom);
}

json_t *draft_polygon(Draft *draft, const char *role, const DraftPoint *corners, size_t count)
{
    json_t *object = add_object(draft, role, corners[0], 0, 0);
    json_t *points = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(points,
                              json_pack("{si si}", "x", (corners[i].x - corners[0].x) * TILE, "y",
                                        (corners[0].y - corners[i].y) * TILE));
        reach(draft, corners[i].x);
    }
    json_object_set_new(object, "polygon", points);
    return object;
}

void draft_set(json_t *owner, const char *name, json_t *value)
{
    if (!json_object_get(owner, "properties"))
        json_object_set_new(owner, "properties", json_array());
    const char *type = json_is_string(value) ? "string" : "int";
    json_array_append_new(json_object_get(owner, "properties"),
                          json_pack("{ss ss so}", "name", name, "type", type, "value", value));
}

json_t *draft_finish(Draft *draft)
{
    const int next_id = (int)json_array_size(draft->objects) + 1;
    json_t *layer = json_pack("{si ss ss ss si si si sb so}", "id", 1, "name", "Course", "type",
                              "objectgroup", "draworder", "index", "x", 0, "y", 0, "opacity", 1,
                              "visible", 1, "objects", draft->objects);
    json_t *map =
        json_pack("{ss ss ss ss sb si si si si si si s[] s[o]}", "type", "map", "version", "1.10",
                  "orientation", "orthogonal", "renderorder", "right-down", "infinite", 0, "width",
                  draft->width, "height", DRAFT_TOP - DRAFT_BOTTOM, "tilewidth", TILE, "tileheight",
                  TILE, "nextlayerid", 2, "nextobjectid", next_id, "tilesets", "layers", layer);
    *draft = (Draft){0};
    return map;
}
