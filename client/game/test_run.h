/* A test run: a course's author plays from any point of a race, with no server and for no time. */
#pragma once

#include "client/game/local_run.h"

/* Where a test run begins. */
typedef struct {
    Vec2 pos;
    Vec2 spawn;     /* where a hazard returns it to */
    uint32_t stage; /* the checkpoints that count as passed */
} TestPlace;

/* A point of the course, with the checkpoints that seem to lie before it. */
TestPlace test_place_at(const Level *level, Vec2 point);
/* Where the racer is. False if it has finished or is still at the start: no place to keep. */
bool test_place_of(const Race *race, const Level *level, TestPlace *place);

/* The place may be from an earlier version of the course. A point that is now in a solid or a
 * hazard moves to open space nearby, or failing that to the start. */
void test_run_start(LocalRun *run, const Course *course, TestPlace place);
