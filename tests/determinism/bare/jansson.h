/* The part of Jansson that reading a replay calls: see libraries.c. */
#pragma once

#include <stddef.h>

typedef struct json_t json_t;

json_t *json_stringn(const char *text, size_t size);
void json_decref(json_t *json);
