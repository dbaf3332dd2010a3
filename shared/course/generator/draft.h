/* A Tiled map that is being generated. All is in whole metres, with y up from the sea, so that
 * every machine writes the same text. */
#pragma once

#include <jansson.h>
#include <stddef.h>

typedef struct {
    int x, y;
} DraftPoint;

/* All zero is empty. */
typedef struct {
    json_t *objects;
    int width; /* as far as any object reaches */
} Draft;

/* The objects lie between these heights. */
enum { DRAFT_BOTTOM = -4, DRAFT_TOP = 60 };

/* Each adds an object of that class, and returns it for draft_set. */
json_t *draft_point(Draft *draft, const char *role, int x, int y);
json_t *draft_box(Draft *draft, const char *role, int left, int bottom, int right, int top);
json_t *draft_polygon(Draft *draft, const char *role, const DraftPoint *corners, size_t count);

/* Gives an object or a map a property, and takes over `value`: a string or an integer. */
void draft_set(json_t *owner, const char *name, json_t *value);

/* Moves the objects into a new map. */
json_t *draft_finish(Draft *draft);
