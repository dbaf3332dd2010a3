/* A route: the inputs that a bot found for a level, and how far they get. */
#pragma once

#include "shared/replay/input_track.h"

typedef struct {
    InputTrack track;  /* the caller's to destroy; when unsolved, the attempt that got farthest */
    Progress progress; /* where the track ends; `finished` says whether the level was solved */
    Vec2 reached;
    bool walled_off; /* no inputs could finish: solids or hazards shut some gate off */
} Route;

/* Plays `track`, which the route takes over, until the finish or for `ticks_max`. */
static inline Route route_from_track(InputTrack track, const Level *level, uint32_t ticks_max)
{
    RunState end;
    input_track_play(&track, level, ticks_max, &end);
    return (Route){track, end.progress, .reached = game_pose(&end, 0, level).pos};
}

/* Narrows a search. All zero is the whole race, by any means. */
typedef struct {
    const RunState *from; /* in place of the start; it has had no ticks and no respawns */
    uint32_t last_stage;  /* the search ends once it has passed this many checkpoints */
    uint8_t forbidden;    /* buttons */
} SearchScope;

static inline bool search_scope_is_covered(SearchScope scope, Progress progress)
{
    return progress.finished || (scope.last_stage > 0 && progress.stage >= scope.last_stage);
}

/* Called many times a second with the share of the way covered so far, 0..1. Returning false
 * gives up: time limits are the caller's, since the search reads no clock. */
typedef bool SolverWatch(void *context, double share);
