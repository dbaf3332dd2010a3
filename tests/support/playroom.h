/* A small closed room, crowded with props and ties, in which random play keeps meeting them. */
#pragma once

#include "tests/support/sketch.h"

/* The seed places the obstacles. Release the result with level_destroy. */
Level playroom_create(Kit kit, uint64_t seed);
/* The same room for a roped team of three whose hooks wrap, with plates, doors and a bridge. */
Level playroom_with_doors(Kit kit, uint64_t seed);
/* The same for two on a rope, with one or two of every other kind of device. */
Level playroom_with_devices(Kit kit, uint64_t seed);
/* The same room with a lift, a ram, a paddle, a saw and two anchors that move. Hooks wrap. */
Level playroom_with_moving_parts(Kit kit, uint64_t seed);
/* That one, for a roped pair. */
Level playroom_with_moving_parts_for_two(Kit kit, uint64_t seed);
