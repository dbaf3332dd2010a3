#include "shared/course/tiled/hints.h"

#include "shared/course/tiled/json.h"

bool tiled_hint_read(const json_t *object, Bounds area, Hints *hints, Error *error)
{
    const char *text = json_string_value(tiled_property(object, "text"));
    if (!text)
        return error_set(error, "it has nothing to say: give it a string property \"text\"");
    if (area.min.x == area.max.x || area.min.y == area.max.y)
        return error_set(error, "a hint shows while the racer is inside it: draw a rectangle");
    return hints_place(hints, area, text, error);
}

static const char *const names[CUE_COUNT] = {
    [CUE_LATCH] = "hint_latch",   [CUE_HOIST] = "hint_hoist", [CUE_TRAVEL] = "hint_travel",
    [CUE_STEADY] = "hint_steady", [CUE_LOWER] = "hint_lower", [CUE_WIND] = "hint_wind",
    [CUE_RETURN] = "hint_return"};

bool tiled_is_cue(const char *property)
{
    for (Cue cue = 0; cue < CUE_COUNT; cue++)
        if (tiled_word_is(property, names[cue]))
            return true;
    return false;
}

bool tiled_cues_read(const json_t *map, Hints *hints, Error *error)
{
    for (Cue cue = 0; cue < CUE_COUNT; cue++) {
        const json_t *property = tiled_property(map, names[cue]);
        if (property && !json_is_string(property))
            return error_set(error, "the property \"%s\" is not text: give it the type string",
                             names[cue]);
        if (property && !hints_cue(hints, cue, json_string_value(property), error))
            return error_within(error, "the property \"%s\"", names[cue]);
    }
    return true;
}
