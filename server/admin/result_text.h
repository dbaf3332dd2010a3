/* A command's result in a few words, for the chat and the menu. `date` is the present. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* Adds one member of `object` to the text in `out`, unless it is empty or has members itself. */
void result_text_append(char *out, size_t size, const json_t *object, const char *member,
                        int64_t date);
/* Adds them all, but for a key that there is a name for. */
void result_text_append_all(char *out, size_t size, json_t *object, int64_t date);
