/* Hints: a course's advice to the player. They are cosmetic: no part of the level, nor of its hash.
 */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <stddef.h>

enum { HINTS_MAX = 64, HINT_TEXT_SIZE = 241 };

/* What a crane's operator should do next. */
typedef enum {
    CUE_LATCH,
    CUE_HOIST,
    CUE_TRAVEL,
    CUE_STEADY,
    CUE_LOWER,
    CUE_WIND,
    CUE_RETURN,
    CUE_COUNT,
} Cue;

typedef struct {
    Bounds area;
    char text[HINT_TEXT_SIZE];
} PlacedHint;

/* All zero has none. Every text is plain, with single spaces between its words. */
typedef struct {
    PlacedHint placed[HINTS_MAX];
    size_t placed_count;
    char cued[CUE_COUNT][HINT_TEXT_SIZE];
} Hints;

/* Both fail if the text is blank or too long. */
bool hints_place(Hints *hints, Bounds area, const char *text, Error *error);
bool hints_cue(Hints *hints, Cue cue, const char *text, Error *error);

/* The text of the smallest area that holds `point`, or "". */
const char *hints_at(const Hints *hints, Vec2 point);
