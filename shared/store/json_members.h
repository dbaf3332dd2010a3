/* Members of a JSON object that nobody vouches for. One that is missing, or of another type, reads
 * as "", 0 or false. So does any member of NULL. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

static inline const char *json_text_in(const json_t *object, const char *member)
{
    const char *text = json_string_value(json_object_get(object, member));
    return text ? text : "";
}

static inline json_int_t json_integer_in(const json_t *object, const char *member)
{
    return json_integer_value(json_object_get(object, member));
}

static inline bool json_flag_in(const json_t *object, const char *member)
{
    return json_is_true(json_object_get(object, member));
}
