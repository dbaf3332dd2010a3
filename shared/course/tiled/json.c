#include "shared/course/tiled/json.h"

#include "shared/base/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const json_t *tiled_member(const json_t *owner, const char *member)
{
    const json_t *value = json_object_get(owner, member);
    return json_is_null(value) ? NULL : value;
}

bool tiled_tile(const json_t *gid, uint32_t *tile)
{
    const double number = json_number_value(gid);
    /* Some exporters write the top flip bit as a sign. */
    if (!json_is_number(gid) || number < INT32_MIN || number > UINT32_MAX ||
        number != floor(number))
        return false;
    *tile = (uint32_t)(int64_t)number & TILE_ID_MASK;
    return true;
}

uint32_t tiled_flips(const json_t *gid)
{
    uint32_t tile = 0;
    return tiled_tile(gid, &tile) ? (uint32_t)(int64_t)json_number_value(gid) - tile : 0;
}

const char *tiled_text(const json_t *owner, const char *member)
{
    const char *text = json_string_value(json_object_get(owner, member));
    return text ? text : "";
}

const char *tiled_class(const json_t *owner)
{
    const char *class = tiled_text(owner, "class");
    return *class ? class : tiled_text(owner, "type");
}

double tiled_number_in(const json_t *owner, const char *member)
{
    return json_number_value(json_object_get(owner, member));
}

bool tiled_number(const json_t *owner, const char *member, double *number, Error *error)
{
    const json_t *value = json_object_get(owner, member);
    *number = json_number_value(value);
    return !value || json_is_number(value) ||
           error_set(error, "its \"%s\" is not a number: save the map again in Tiled", member);
}

bool tiled_word_is(const char *text, const char *word)
{
    const size_t length = strlen(word);
    text += strspn(text, " ");
    return strncasecmp(text, word, length) == 0 && !text[length + strspn(text + length, " ")];
}

const json_t *tiled_property(const json_t *owner, const char *name)
{
    json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (tiled_word_is(tiled_text(property, "name"), name))
            return json_object_get(property, "value");
    }
    /* Before 1.2, Tiled saved them as one object. */
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (tiled_word_is(json_object_iter_key(at), name))
            return json_object_iter_value(at);
    return NULL;
}

void tiled_each_property(const json_t *owner, void (*visit)(const char *name, void *context),
                         void *context)
{
    json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        visit(tiled_text(json_array_get(properties, i), "name"), context);
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        visit(json_object_iter_key(at), context);
}

bool tiled_property_number(const json_t *owner, const char *name, double *number, Error *error)
{
    const json_t *value = tiled_property(owner, name);
    if (!value)
        return true;
    *number = json_is_true(value) ? 1 : json_number_value(value);
    if (json_is_number(value) || json_is_boolean(value) ||
        (json_is_string(value) && text_to_number(json_string_value(value), number)))
        return true;
    return error_set(error, "the property \"%s\" is not a number: give it the type float", name);
}

bool tiled_is_on(const json_t *property, bool if_absent)
{
    if (json_is_string(property))
        return !tiled_word_is(json_string_value(property), "false") &&
               !tiled_word_is(json_string_value(property), "0");
    return property ? json_is_true(property) || json_number_value(property) != 0 : if_absent;
}
