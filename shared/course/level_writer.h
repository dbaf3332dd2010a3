/* A level's canonical bytes: all that affects play, encoded in exactly one way. Hashes of them name
 * courses in records, so a level's bytes never change once it can be written.
 *
 *   level   = count format, count kit, point start, section...
 *   section = count tag, count size, `size` bytes     in rising tag; left out when it is empty
 *   tuning  = (count length, name, real value)...     those unlike the kit's preset, by name
 *   shapes  = (count role, count gate, count corners, point...)...     in the Geometry's order
 *   props   = (count kind, count radius, point)...    in the layout's order; sizes in grid steps
 *   ties    = (count length, count from, (count to + 1 | count 0, point))...        likewise
 *   ruleset = count                                   left out for ruleset 1
 *   devices = (count kind, count channel, count n, n of (count parameter, count value),
 *              count m, m of (count corners, point...))...     in the list's order; parameters that
 *                                                     are not 0, rising, in grid steps
 *   moving  = (count role, count 1 + channel | count 0, count phase, count period, count loops,
 *              count n, n offsets, offset spin, offset pivot, count m,
 *              m of (count corners, point...))...     in the list's order; numbers in grid steps;
 *                                                     an offset is as a point, but from zero
 *   task    = point of the boom's left end, point of its right end, point of the ship's pivot,
 *             count calm boxes, count n, n of (count length, name, real value), count m,
 *             m of (offset size, point start, count aboard, point cell, count aboard)
 *                                                     only if it is drawn; the settings that are
 *                                                     not standard, by name; the boxes in order
 *   point   = x and y in grid steps, less those of the section's previous point, each zigzagged
 *             into a count (0, -1, 1, -2 become 0, 1, 2, 3)
 *
 * Counts and reals are those of sim/state_stream.h. New content goes in a new section, which leaves
 * the bytes of levels without it alone. */
#pragma once

#include "shared/sim/level.h"

enum {
    LEVEL_FORMAT = 1,
    LEVEL_BYTES_MAX = 12 << 20, /* more than a level at geometry_builder.h's limits takes */
};

typedef enum {
    SECTION_TUNING = 1,
    SECTION_SHAPES,
    SECTION_PROPS,
    SECTION_TIES,
    SECTION_RULESET,
    SECTION_DEVICES,
    SECTION_MOVING,
    SECTION_TASK,
} SectionTag;

/* Release the result with free. */
uint8_t *level_bytes_write(const Level *level, size_t *size);
