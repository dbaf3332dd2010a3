#include "shared/course/look.h"

const char *const place_names[PLACE_COUNT] = {"harbour", "fjord", "caves", "rig"};
const char *const material_names[MATERIAL_COUNT] = {
    "usual", "brick", "stone", "rock",   "ice",       "wood",  "crate",
    "hull",  "cabin", "steel", "girder", "container", "canvas"};

/* A level's corners are snapped to a grid, so a piece can reach a little beyond its object. */
static const double slack = 0.02;

static double size_of(Bounds bounds)
{
    return (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y);
}

const MaterialArea *look_area_of(const Look *look, Bounds piece)
{
    const MaterialArea *found = NULL;
    for (const MaterialArea *area = look->areas; area < look->areas + look->area_count; area++) {
        const Bounds outer = area->bounds;
        if (piece.min.x > outer.min.x - slack && piece.max.x < outer.max.x + slack &&
            piece.min.y > outer.min.y - slack && piece.max.y < outer.max.y + slack &&
            (!found || size_of(outer) < size_of(found->bounds)))
            found = area;
    }
    return found;
}
