#include "shared/files/tiled/json.h"

#include "shared/base/text.h"

#include <string.h>
#include <strings.h>

const char *tiled_text(const json_t *owner, const char *member)
{
    const char *text = json_string_value(json_object_get(owner, member));
    return text ? text : "";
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
    const json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (tiled_word_is(tiled_text(property, "name"), name))
            return json_object_get(property, "value");
    }
    return json_object_get(properties, name); /* as Tiled saved them before 1.2 */
}

bool tiled_property_number(const json_t *value, const char *name, double *number, Error *error)
{
    *number = json_is_true(value) ? 1 : json_number_value(value);
    if (json_is_number(value) || json_is_boolean(value) ||
        (json_is_string(value) && text_to_number(json_string_value(value), number)))
        return true;
    return error_set(error, "the property \"%s\" is not a number: give it the type float", name);
}
