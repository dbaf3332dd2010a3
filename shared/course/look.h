/* How a course is presented. It is cosmetic: no part of the level, nor of its hash. */
#pragma once

#include "shared/sim/vec.h"

#include <stddef.h>

typedef enum { PLACE_HARBOUR, PLACE_FJORD, PLACE_CAVES, PLACE_RIG, PLACE_COUNT } Place;

typedef enum {
    MATERIAL_USUAL, /* whatever the place is made of */
    MATERIAL_BRICK,
    MATERIAL_STONE,
    MATERIAL_ROCK,
    MATERIAL_ICE,
    MATERIAL_WOOD,
    MATERIAL_CRATE,
    MATERIAL_HULL,
    MATERIAL_CABIN,
    MATERIAL_STEEL,
    MATERIAL_GIRDER,
    MATERIAL_CONTAINER,
    MATERIAL_CANVAS,
    MATERIAL_COUNT,
} Material;

enum { DIFFICULTY_MAX = 5, FEATURED_SIZE = 32, MATERIAL_AREAS_MAX = 256 };

/* The bounds of an object that names its material. */
typedef struct {
    Bounds bounds;
    Material material;
} MaterialArea;

/* All zero is the harbour, with no stated difficulty. */
typedef struct {
    Place place;
    int difficulty;               /* 1 to DIFFICULTY_MAX, or 0 */
    char featured[FEATURED_SIZE]; /* the move that the course is built on, or "" */
    MaterialArea areas[MATERIAL_AREAS_MAX];
    size_t area_count;
} Look;

/* As maps spell them. */
extern const char *const place_names[PLACE_COUNT];
extern const char *const material_names[MATERIAL_COUNT];

/* The smallest area that holds all of `piece`, or NULL. */
const MaterialArea *look_area_of(const Look *look, Bounds piece);
