/* A theme: the sky, weather, water and building materials of one place. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/course/look.h"

/* Where the backdrop is seen from. */
typedef struct {
    Vec2 eye;       /* how far the viewer has moved, in metres */
    double horizon; /* in layout units from the top */
    double now;     /* seconds; it stands still under reduced motion */
} Vista;

typedef struct {
    const char *heading; /* of its courses in a menu */
    /* Both draw in the layout space. The weather lies over the world, and may be NULL. */
    void (*backdrop)(const Frame *frame, const Vista *vista);
    void (*weather)(const Frame *frame, const Vista *vista);

    Material ground;       /* of a solid that names none */
    Colour rock, rock_lit; /* the darkest and the lightest facet */
    Colour kerb;           /* the edge of a floor */
    Colour girder, girder_dark;
    Colour light;          /* it tints what is built */
    bool snowy;            /* snow lies on floors */
    bool underground;      /* the backdrop is the wall behind every roof */
    Colour wall, wall_lit; /* indoors, behind the play */
    Colour support;        /* legs, behind the play */
    Colour water, deep, foam;
    double swell; /* the height of waves; the harbour's is 1 */
} Theme;

extern const Theme harbour_theme, fjord_theme, caves_theme, rig_theme;

const Theme *theme_for(Place place);
/* The theme of the frame's look. */
const Theme *theme_of(const Frame *frame);
