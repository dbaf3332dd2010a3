#include "shared/bot/course_review.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/bot/solver.h"
#include "shared/sim/race/hook.h"

#include <stdlib.h>

enum { LEG_STEPS = 20000000, GATE_NAME_SIZE = 40, SAMPLE_TICKS = 6 };

static const char *gate_name(char out[GATE_NAME_SIZE], const Level *level, uint32_t gate)
{
    const uint32_t count = level->geometry.checkpoint_count;
    if (gate >= count)
        return "the finish";
    text_format(out, GATE_NAME_SIZE, "checkpoint %u of %u", gate + 1, count);
    return out;
}

static bool goes_on(const CourseReview *review)
{
    return !review->watch || review->watch(review->context, 0);
}

void course_review_unreachable(const CourseReview *review, const Route *attempt)
{
    char name[GATE_NAME_SIZE];
    const uint32_t gate = attempt->progress.stage;
    const Vec2 place = bounds_centre(review->level->geometry.gates[gate]);
    if (goes_on(review))
        warnings_add(review->findings,
                     "unreachable: the solver finds no way to %s (x = %.1f, y = %.1f), and gets "
                     "as far as x = %.1f, y = %.1f%s",
                     gate_name(name, review->level, gate), place.x, place.y, attempt->reached.x,
                     attempt->reached.y,
                     attempt->walled_off ? "; solids or hazards wall a gate off" : "");
}

/* A respawn needs a fresh press. */
static RunState respawned(RunState state, const Level *level)
{
    state.race.racers[0].buttons = 0;
    game_step(&state, input_alone((Input){.buttons = BUTTON_RESPAWN}), level);
    state.progress.ticks = 0;
    state.race.respawns = 0;
    return state;
}

static void review_respawn(const CourseReview *review, const RunState *arrival)
{
    const RunState from = respawned(*arrival, review->level);
    const uint32_t stage = arrival->progress.stage;
    const SearchScope scope = {.from = &from, .last_stage = stage + 1};
    Route route = solver_search(review->level, scope, LEG_STEPS, review->watch, review->context);
    input_track_destroy(&route.track);
    if (search_scope_is_covered(scope, route.progress) || !goes_on(review))
        return;
    char here[GATE_NAME_SIZE];
    char next[GATE_NAME_SIZE];
    const Vec2 spawn = from.race.racers[0].spawn;
    warnings_add(review->findings,
                 "respawn trap: after a respawn at %s (x = %.1f, y = %.1f), the solver finds no "
                 "way to %s: a respawn takes a racer's speed, and puts props and devices back",
                 gate_name(here, review->level, stage - 1), spawn.x, spawn.y,
                 gate_name(next, review->level, stage));
}

void course_review_respawns(const CourseReview *review, const Route *route)
{
    RunState state;
    TrackPlayer player =
        track_player_start(&route->track, review->level, route->progress.ticks, &state);
    for (uint32_t stage = 0; track_player_step(&player); stage = state.progress.stage)
        if (state.progress.stage > stage && !state.progress.finished && goes_on(review))
            review_respawn(review, &state);
}

/* The anchors, props and devices that mark the way that the author drew. */
typedef struct {
    const Level *level;
    Vec2 *path;
    size_t path_count;
    uint32_t count, missed;
    Vec2 first_missed;
} Landmarks;

static void count_landmark(Landmarks *marks, Bounds bounds)
{
    const double reach = hook_reach(&marks->level->tuning);
    marks->count++;
    for (size_t i = 0; i < marks->path_count; i++)
        if (bounds_overlap(bounds, bounds_around(marks->path[i], reach)))
            return;
    if (marks->missed++ == 0)
        marks->first_missed = bounds_centre(bounds);
}

void course_review_bypass(const CourseReview *review, const Route *route)
{
    const Level *level = review->level;
    Landmarks marks = {level,
                       .path = allocate(route->progress.ticks / SAMPLE_TICKS + 1, sizeof(Vec2))};
    RunState state;
    TrackPlayer player = track_player_start(&route->track, level, route->progress.ticks, &state);
    do
        if (state.progress.ticks % SAMPLE_TICKS == 0)
            marks.path[marks.path_count++] = state.race.racers[0].body.pos;
    while (track_player_step(&player));

    for (uint32_t i = 0; i < level->geometry.shape_count; i++)
        if (level->geometry.shapes[i].role == ROLE_ANCHOR)
            count_landmark(&marks, level->geometry.shapes[i].bounds);
    for (PropIndex i = 0; i < level->layout.prop_count; i++)
        count_landmark(&marks, bounds_around(level->layout.props[i].pos, 0));
    for (int i = 0; i < level->devices.count; i++)
        count_landmark(&marks, level->devices.items[i].bounds);
    free(marks.path);
    if (2 * marks.missed > marks.count)
        warnings_add(review->findings,
                     "shortcut: the fastest route never comes within reach of %u of the %u "
                     "anchors, props and devices, such as the one at x = %.1f, y = %.1f: put a "
                     "checkpoint on the way that you drew",
                     marks.missed, marks.count, marks.first_missed.x, marks.first_missed.y);
}
