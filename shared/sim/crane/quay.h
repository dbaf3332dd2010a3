/* The quay's fixed layout: the apron, the ship and its cells. x = 0 is the middle of the apron, and
 * y = 0 its surface. */
#pragma once

#include "shared/sim/crane/task.h"

enum { BOX_COUNT = 6, CELL_COLUMNS = 3, QUAY_SHAPE_COUNT = 3 };

#define BOX_LENGTH 9.0
#define BOX_HEIGHT 2.6
#define BOOM_Y 21.6
#define BOOM_MIN_X (-6.0) /* the trolley's end stops */
#define BOOM_MAX_X 46.0
#define ROPE_MIN 4.0
#define ROPE_MAX 22.0
#define QUAY_EDGE_X 11.0 /* the ship lies against it */
#define DECK_Y 1.0
#define DECKHOUSE_X 46.0
#define DECKHOUSE_TOP (DECK_Y + 9.0)

/* The apron, the deck and the deckhouse. */
extern const Shape quay_shapes[QUAY_SHAPE_COUNT];

/* The middle of the underside of box number `box` (from 0), seated in its cell. */
Vec2 quay_cell(uint32_t box);

/* The highest top across x0..x1, with `seated` boxes in their cells, and perhaps one waiting. */
double surface_under(uint32_t seated, bool waiting, double x0, double x1);
