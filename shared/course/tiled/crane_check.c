#include "shared/course/tiled/crane_check.h"

#include "shared/course/tiled/json.h"

static void list_property(const char *name, void *context)
{
    warning_list_add(context, "the layer property \"%.40s\"", name);
}

void crane_check_list_object(WarningList *ignored, const json_t *object)
{
    const char *label = tiled_text(object, "class");
    label = *label ? label : tiled_text(object, "type");
    label = *label ? label : tiled_text(object, "name");
    warning_list_add(ignored, "object %.0f (%.40s)",
                     json_number_value(json_object_get(object, "id")), *label ? label : "unnamed");
}

bool crane_check_is_blank(const json_t *layer)
{
    const json_t *data = json_object_get(layer, "data");
    for (size_t i = 0; i < json_array_size(data); i++)
        if (json_number_value(json_array_get(data, i)) != 0)
            return false;
    return !json_is_string(data) && json_array_size(json_object_get(layer, "chunks")) == 0;
}

static void list_layers(WarningList *ignored, const json_t *group)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const json_t *objects = json_object_get(layer, "objects");
        for (size_t k = 0; k < json_array_size(objects); k++)
            crane_check_list_object(ignored, json_array_get(objects, k));
        if (!crane_check_is_blank(layer))
            warning_list_add(ignored, "the tile layer \"%.40s\"", tiled_text(layer, "name"));
        tiled_each_property(layer, list_property, ignored);
        list_layers(ignored, layer);
    }
}

void crane_check_layers(const json_t *map, Warnings *warnings)
{
    WarningList ignored = {
        .warnings = warnings,
        .lead = "without a box, a crane level is always the same quay, so these are ignored"};
    list_layers(&ignored, map);
    warning_list_flush(&ignored);
}
