/* Legal maps that make much work. Each is written into the scratch directory; returns `path`. */
#pragma once

/* `count` anchors, hidden from the start by `count` overlapping solids. */
const char *heavy_map_of_anchors(const char *path, int count);
/* `count` long diagonal lines, whose bounds all overlap. */
const char *heavy_map_of_diagonals(const char *path, int count);
