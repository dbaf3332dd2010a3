/* One beam search through the real step. Ten times a second of play it tries every move from every
 * state in the beam, and keeps a varied choice of the most promising results. */
#pragma once

#include "shared/bot/distance_field.h"
#include "shared/bot/route.h"

typedef struct {
    const Level *level;
    const DistanceField *field;
    SearchScope scope;
    uint32_t width;     /* states in the beam, where nothing is in the way */
    uint32_t due_ticks; /* keep an even pace, to finish just after this tick; 0: hurry */
    SolverWatch *watch; /* may be NULL */
    void *context;
    uint64_t steps_left; /* the search spends these, and stops at 0; giving up zeroes them */
    double share;        /* the most of the way that any search so far has covered */
    bool abandoned;      /* `watch` cancelled it */
} BeamSearch;

/* Calls `watch`, and returns false once that has cancelled the search. */
bool search_goes_on(BeamSearch *search);

/* How to get past the place where the searches so far have stuck. Beyond it, the beam is narrow
 * and direct again. */
typedef struct {
    uint32_t width;        /* states in the beam */
    uint32_t rewind_ticks; /* how much of the best attempt to do again */
    bool roams; /* prefers new places to near ones, for when the distance field misleads */
} SearchParams;

/* Carries on from `best`, which is all zero at first, and replaces it if it gets farther. Returns
 * whether that was by enough to have passed an obstacle. */
bool beam_search_run(BeamSearch *search, SearchParams params, Route *best);
