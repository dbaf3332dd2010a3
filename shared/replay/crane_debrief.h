/* The grading of a crane run, finished or not: how each box went, and why each penalty was given.
 */
#pragma once

#include "shared/replay/crane_grading.h"
#include "shared/replay/replay.h"

enum { DEBRIEF_BOXES_MAX = TASK_BOXES_MAX, DEBRIEF_PENALTIES_MAX = 64 };

/* The figures of one box, or of the whole run. A box's turn lasts from the seating of the one
 * before it to its own, or to the run's end. */
typedef struct {
    uint32_t time_ms;    /* penalties included */
    uint32_t penalty_ms; /* the part of `time_ms` that scuffs and strikes added */
    uint32_t scuffs, strikes;
    double peak_swing; /* the rope's greatest angle from plumb, in radians */
    /* The integral of trolley^2 + hoist^2 over time, with each input in -1..1. So one lever at its
     * stop for a second is 1. */
    double effort;
} DebriefFigures;

typedef struct {
    DebriefFigures figures;
    bool seated;
    Landing landing; /* if seated */
} BoxDebrief;

typedef struct {
    CraneEvent event;  /* CRANE_SCUFF or CRANE_STRIKE */
    uint32_t box;      /* from 0 */
    uint32_t tick;     /* the first state that shows it */
    uint32_t clock_ms; /* the run's clock there, before this penalty */
    uint32_t cost_ms;
    Reasons reasons;
} Penalty;

/* A flat struct, which `=` copies. */
typedef struct {
    Progress progress; /* where the run ended */
    DebriefFigures total;
    uint32_t box_count; /* of the task; those after `progress.stage` were never begun */
    BoxDebrief boxes[DEBRIEF_BOXES_MAX];
    /* The first ones, in order. The figures count them all. */
    Penalty penalties[DEBRIEF_PENALTIES_MAX];
    uint32_t penalty_count;
} CraneDebrief;

/* Plays the track on a crane level, to the finish or for `ticks`. Any thread may call it. */
CraneDebrief crane_debrief_of_track(const InputTrack *track, const Level *level, uint32_t ticks);
CraneDebrief crane_debrief_of_replay(const Replay *replay);

enum { PENALTY_TEXT_SIZE = sizeof(Reasons) + 8 };

/* Its reasons on one line, parted by "; ". Returns `out`. */
const char *penalty_reasons_text(char out[PENALTY_TEXT_SIZE], const Penalty *penalty);
