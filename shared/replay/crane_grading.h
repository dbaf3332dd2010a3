/* What the crane grades at a touch, as figures beside their limits, and in words. */
#pragma once

#include "shared/sim/crane/crane.h"

typedef enum { MEASURE_DESCENT, MEASURE_OFFSET, MEASURE_SIDEWAYS, MEASURE_COUNT } Measure;

/* In m/s, m and m/s. None is negative. */
typedef struct {
    double values[MEASURE_COUNT], limits[MEASURE_COUNT];
} Grading;

/* The load's figures now, and the limits of a latch or of a clean seat, whichever is next. A level
 * without penalties is practice for the quay, so it shows the quay's limit of descent. */
Grading grading_to_teach(const Crane *crane, const Level *level);
/* A seated box's figures, and the limits of a clean seat. */
Grading grading_of_landing(const Landing *landing, const CraneTuning *tuning);
const char *grading_unit(Measure measure);

/* 0 while the load is far from `place`, rising smoothly to 1 as it comes near. It is 0 before
 * the first input and after the last box. */
double grading_nearness(const Crane *crane, const Level *level, Vec2 place);

/* A line for each limit that was broken, such as "Down 4.0 m/s, limit 2". */
typedef struct {
    char lines[MEASURE_COUNT][48];
    int count;
} Reasons;

Reasons grading_scuff_reasons(const Landing *landing, const CraneTuning *tuning);
/* Of the strike in the tick from `before` to `after`. */
Reasons grading_strike_reasons(const Crane *before, const Crane *after, const Level *level);

enum { STRIKES_RECALLED = 8 };

/* A run's state keeps no figures of a strike, so they are worked out from the state before it. All
 * zero has seen nothing. */
typedef struct {
    Crane seen;
    bool watching;
    Reasons reasons;                 /* of the latest strike; none if it was not seen to happen */
    Reasons first[STRIKES_RECALLED]; /* likewise, of the run's first strikes */
} StrikeWatch;

/* Call it with each state that is shown, and the input that led to it. */
void strike_watch_update(StrikeWatch *watch, const Crane *crane, Input input, const Level *level);
/* Of the run's strike of that number, from 0. None if it was not seen, or is not kept. */
Reasons strike_watch_recall(const StrikeWatch *watch, uint32_t strike);
