#include "shared/course/tiled/look.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/tiled/json.h"

static const char *const credit_names[] = {"author", "licence", "license"};

bool tiled_is_credit_property(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(credit_names); i++)
        if (tiled_word_is(name, credit_names[i]))
            return true;
    return false;
}

void tiled_credits_read(const json_t *map, Credits *credits)
{
    for (size_t i = 0; i < COUNT_OF(credit_names); i++) {
        const char *text = json_string_value(tiled_property(map, credit_names[i]));
        if (text)
            text_copy(i == 0 ? credits->author : credits->licence, CREDIT_SIZE, text);
    }
}

bool tiled_is_look_property(const char *name)
{
    return tiled_word_is(name, "place") || tiled_word_is(name, "difficulty") ||
           tiled_word_is(name, "featured");
}

/* The index of the property's value among `words`; 0 if it is absent or none of them. */
static int read_word(const json_t *owner, const char *name, const char *const *words, int count,
                     Warnings *warnings)
{
    const json_t *property = tiled_property(owner, name);
    if (!property)
        return 0;
    const char *typed = json_is_string(property) ? json_string_value(property) : "";
    char known[128] = "";
    for (int i = 0; i < count; i++) {
        if (tiled_word_is(typed, words[i]))
            return i;
        text_append(known, sizeof known, ", ", words[i]);
    }
    warnings_add(warnings, "the %s \"%.40s\" is ignored: choose one of: %s", name, typed, known);
    return 0;
}

static int read_difficulty(const json_t *map, Warnings *warnings)
{
    double number = 0;
    if (!tiled_property(map, "difficulty"))
        return 0;
    if (tiled_property_number(map, "difficulty", &number, &(Error){0}) && number >= 1 &&
        number <= DIFFICULTY_MAX && number == floor(number))
        return (int)number;
    warnings_add(warnings,
                 "the property \"difficulty\" is ignored: it must be a whole number from 1 to %d",
                 DIFFICULTY_MAX);
    return 0;
}

void tiled_look_read(const json_t *map, Look *look, Warnings *warnings)
{
    look->place = (Place)read_word(map, "place", place_names, PLACE_COUNT, warnings);
    look->difficulty = read_difficulty(map, warnings);
    const char *featured = json_string_value(tiled_property(map, "featured"));
    text_copy(look->featured, sizeof look->featured, featured ? featured : "");
}

void tiled_material_read(const json_t *object, const Outline *outline, Look *look,
                         Warnings *warnings)
{
    if (!tiled_property(object, "material") || outline->count == 0)
        return;
    const MaterialArea area = {
        outline_bounds(outline),
        (Material)read_word(object, "material", material_names, MATERIAL_COUNT, warnings)};
    if (look->area_count < MATERIAL_AREAS_MAX)
        look->areas[look->area_count++] = area;
    else
        warnings_add(warnings, "object %.0f: its material is ignored, as only %d can have one",
                     tiled_number_in(object, "id"), MATERIAL_AREAS_MAX);
}
