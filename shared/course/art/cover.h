/* Finds the shapes of a level that its art shows, which then need no built-in look. */
#pragma once

#include "shared/course/art/art.h"
#include "shared/sim/geometry.h"

/* One flag for each shape: whether tiles lie over most of it. Image layers, faint layers and those
 * with parallax do not count. Release it with free. */
bool *art_cover(const Art *art, const Geometry *geometry);
