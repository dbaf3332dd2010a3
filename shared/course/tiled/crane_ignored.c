#include "shared/course/tiled/crane_ignored.h"

#include "shared/course/tiled/json.h"

static void list_property(const char *name, void *context)
{
    warning_list_add(context, "the layer property \"%.40s\"", name);
}

void crane_ignored_add_object(WarningList *ignored, const json_t *object)
{
    const char *label = tiled_class(object);
    label = *label ? label : tiled_text(object, "name");
    warning_list_add(ignored, "object %.0f (%.40s)", tiled_number_in(object, "id"),
                     *label ? label : "unnamed");
}

static bool is_blank(const json_t *layer)
{
    const json_t *data = json_object_get(layer, "data");
    for (size_t i = 0; i < json_array_size(data); i++)
        if (json_number_value(json_array_get(data, i)) != 0)
            return false;
    return !json_is_string(data) && json_array_size(json_object_get(layer, "chunks")) == 0;
}

void crane_ignored_add_tiles(WarningList *ignored, const json_t *layer)
{
    if (!is_blank(layer))
        warning_list_add(ignored, "the tile layer \"%.40s\"", tiled_text(layer, "name"));
}

static void list_layers(WarningList *ignored, const json_t *group)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const json_t *objects = json_object_get(layer, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++)
            crane_ignored_add_object(ignored, json_array_get(objects, k));
        crane_ignored_add_tiles(ignored, layer);
        tiled_each_property(layer, list_property, ignored);
        list_layers(ignored, layer);
    }
}

void crane_ignored_warn_of_all(const json_t *map, Warnings *warnings)
{
    WarningList ignored = {
        .warnings = warnings,
        .lead = "without a box, a crane level is always the same quay, so these are ignored"};
    list_layers(&ignored, map);
    warning_list_flush(&ignored);
}
