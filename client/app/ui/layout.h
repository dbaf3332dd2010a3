/* Where things go in the compact layout, which a small window or a touch screen gets. Buttons and
 * the clock run along the top, and the bottom corners are left to the thumbs and the instruments.
 */
#pragma once

#include "client/app/gfx/frame.h"

enum {
    MARGIN = 16,
    SIDE_WIDTH = 250,  /* of the panels down each side */
    MIDDLE_WIDTH = 412 /* what fits between those in the narrowest window */
};

enum {
    COMPACT_MARGIN = 8,
    BUTTON_HEIGHT = 48,
    BELOW_BUTTONS = BUTTON_HEIGHT + 2 * COMPACT_MARGIN,
    THUMBS_HEIGHT = 236,
};

bool layout_is_compact(const Frame *frame);
/* Too narrow for a panel between two side panels, as on an upright phone. It implies compact. */
bool layout_is_narrow(const Frame *frame);
/* As low as a phone on its side. It implies compact. */
bool layout_is_short(const Frame *frame);

/* The width of a panel at the side, in either layout. */
double layout_side_width(const Frame *frame);
/* `wanted`, or as much of it as fits across the window. */
double layout_fit_width(const Frame *frame, double wanted);

/* The space in which panels stack upwards from the bottom, in either layout. */
Bounds layout_foot(const Frame *frame, bool corners_taken);

/* Declares that a panel covers `box` in this frame, so that later ones can keep clear of it and a
 * test can find those that do not. widget_panel, and the widgets built on it, call it themselves.
 */
void layout_declare(const Frame *frame, Bounds box);
/* Whether `box` is inside the window and clear of every panel declared so far. */
bool layout_is_free(const Frame *frame, Bounds box);
/* For a panel that can be left out: declares `box` if it is free, and returns whether it was. */
bool layout_claim(const Frame *frame, Bounds box);
/* Moves `box` down (+1) or up (-1) to the first free place, at most `limit` away. Returns false,
 * and leaves it, if there is none. */
bool layout_slide(const Frame *frame, Bounds *box, int way, double limit);
/* Panels that only touch do not overlap. */
bool layout_overlap(Bounds a, Bounds b);
