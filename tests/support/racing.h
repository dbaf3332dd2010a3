/* Short cuts for tests that drive one racer. */
#pragma once

#include "shared/sim/race/race.h"
#include "tests/support/sketch.h"

#include <check.h>

#define ASSERT_NEAR(actual, expected, tolerance) \
    ck_assert_double_le(vec_distance(actual, expected), tolerance)

/* A sketch with a long floor whose top is y = 0. */
Sketch *sketch_with_floor(void);

/* At the level's start, moving at `vel`. */
Race race_launched(const Level *level, Vec2 vel);
void race_hold(Race *race, Input input, uint32_t ticks, const Level *level);
