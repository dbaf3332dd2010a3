/* The course generator. Records and replays rest on its courses, so its output for a seed must
 * never change: other pieces or sizes would be a second generator beside this one. */
#pragma once

#include <stdint.h>

/* A race course as the text of a Tiled JSON map, for the caller to free. */
char *generator_write_map(uint32_t seed);
