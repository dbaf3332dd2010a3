/* Accessors for the JSON members and custom properties of a Tiled map, layer or object. */
#pragma once

#include "shared/base/error.h"

#include <jansson.h>
#include <stdint.h>

enum { TILE_ID_MASK = 0x0fffffff }; /* the bits above flip and turn a tile */

/* A diagonal flip swaps x and y, and is done before the others. */
#define TILE_FLIP_X 0x80000000U
#define TILE_FLIP_Y 0x40000000U
#define TILE_FLIP_DIAGONAL 0x20000000U

/* NULL if it is absent or null. */
const json_t *tiled_member(const json_t *owner, const char *member);

/* A cell's or an object's tile, without its flips; 0 is none. Fails if it is no such number. */
bool tiled_tile(const json_t *gid, uint32_t *tile);
/* Its flips; none if it is no such number. */
uint32_t tiled_flips(const json_t *gid);

/* "" if it is absent. */
const char *tiled_text(const json_t *owner, const char *member);

/* Of an object or a tile, which most versions of Tiled save as its "type". "" if it has none. */
const char *tiled_class(const json_t *owner);

/* 0 if it is absent, or no number. */
double tiled_number_in(const json_t *owner, const char *member);
/* The same, but it fails for what is there and is no number. */
bool tiled_number(const json_t *owner, const char *member, double *number, Error *error);

/* Whether `text` is `word`, in any letter case and with any spaces around it. */
bool tiled_word_is(const char *text, const char *word);

/* The custom property's value, or NULL. */
const json_t *tiled_property(const json_t *owner, const char *name);

/* A property that is typed as a number or a bool, or is text that spells a number. If it is
 * absent, `number` stays as it is. */
bool tiled_property_number(const json_t *owner, const char *name, double *number, Error *error);

/* Whether a property's value is on, be it typed as a bool, a number or text. */
bool tiled_is_on(const json_t *property, bool if_absent);

/* Calls `visit` with each custom property's name. */
void tiled_each_property(const json_t *owner, void (*visit)(const char *name, void *context),
                         void *context);
