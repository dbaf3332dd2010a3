/* The timeline of a replay or a broadcast, with its buttons. In the layout space. */
#pragma once

#include "client/app/ui/widgets.h"

/* The panel, along the bottom of the window and clear of the game's instruments. */
Bounds timeline_bounds(const Frame *frame, const Scene *scene);
/* How far `x` is along the timeline whose panel is `box`: 0 at its start and 1 at its end. */
double timeline_share(Bounds box, double x);

typedef struct {
    double share; /* of the playhead */
    const char *state, *detail;
    Colour state_colour;
    const double *marks; /* as shares */
    int mark_count;
} Timeline;

void timeline_draw(const Frame *frame, Bounds box, const Timeline *timeline);
/* A row of buttons for a finger, above the panel. Returns its upper edge. */
double timeline_draw_buttons(const Frame *frame, Bounds box, const Tool *tools, int count);
