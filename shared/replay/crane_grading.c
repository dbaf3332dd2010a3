#include "shared/replay/crane_grading.h"

#include "shared/base/text.h"
#include "shared/sim/crane/overlap.h"
#include "shared/sim/ticks.h"

#include <stdlib.h>

enum { GAP_TICKS_MAX = TICK_HZ / 2, STALL_TICKS_MAX = 4 * TICK_HZ };

static const double near_goal = 3, far_from_goal = 12; /* metres */
static const double settling = 0.1; /* metres within which a load that has struck is on its top */

/* The load's figures now, and the limits of a latch or of a clean seat, whichever is next. */
static Grading grading_now(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 velocity = vec_sub(crane_load_velocity(crane), crane_goal_velocity(crane, level));
    const bool seats = crane->carrying;
    return (Grading){
        {max_real(-velocity.y, 0), fabs(crane_load(crane, level).x - crane_goal(crane, level).x),
         fabs(velocity.x)},
        {seats ? tuning->clean_descent : tuning->latch_descent,
         seats ? tuning->clean_offset : tuning->latch_offset,
         seats ? tuning->clean_sideways : tuning->latch_sideways},
    };
}

Grading grading_to_teach(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    Grading grading = grading_now(crane, level);
    if (tuning->strike_penalty == 0 && tuning->scuff_penalty == 0) {
        const Level quay = level_for_kit(KIT_CRANE, RULESET_1);
        grading.limits[MEASURE_DESCENT] = min_real(
            grading.limits[MEASURE_DESCENT], grading_now(crane, &quay).limits[MEASURE_DESCENT]);
    }
    return grading;
}

const char *grading_unit(Measure measure)
{
    return measure == MEASURE_OFFSET ? "m" : "m/s";
}

double grading_nearness(const Crane *crane, const Level *level, Vec2 place)
{
    if (!crane->started || crane->progress.finished)
        return 0;
    /* By the trolley and the rope, so that it does not change with each swing. */
    const Vec2 plumb = {crane->trolley_x, level->task.boom.y - crane->swing.length};
    const double distance = vec_distance(plumb, place);
    const double share = clamp((far_from_goal - distance) / (far_from_goal - near_goal), 0, 1);
    return share * share * (3 - 2 * share);
}

static void add_reason(Reasons *reasons, Measure measure, double value, double limit)
{
    static const char *const names[MEASURE_COUNT] = {"Down", "Off centre", "Sideways"};
    const int decimals = 1 + (value - limit < 0.1) + (value - limit < 0.01);
    text_format(reasons->lines[reasons->count++], sizeof reasons->lines[0], "%s %.*f %s, limit %g",
                names[measure], decimals, value, grading_unit(measure), limit);
}

static Reasons broken_limits(const Grading *grading)
{
    Reasons reasons = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (grading->values[measure] >= grading->limits[measure])
            add_reason(&reasons, measure, grading->values[measure], grading->limits[measure]);
    return reasons;
}

Grading grading_of_landing(const Landing *landing, const CraneTuning *tuning)
{
    return (Grading){
        {landing->descent, fabs(landing->offset), fabs(landing->sideways)},
        {tuning->clean_descent, tuning->clean_offset, tuning->clean_sideways},
    };
}

Reasons grading_scuff_reasons(const Landing *landing, const CraneTuning *tuning)
{
    const Grading grading = grading_of_landing(landing, tuning);
    return broken_limits(&grading);
}

/* The figures are up to a tick early, so one may not yet have passed the limit that it broke. */
static Reasons limits_broken_by_strike(Grading grading)
{
    Measure worst = 0;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (grading.values[measure] / grading.limits[measure] >
            grading.values[worst] / grading.limits[worst])
            worst = measure;
    grading.values[worst] = max_real(grading.values[worst], grading.limits[worst]);
    return broken_limits(&grading);
}

static Reasons quay_strike_reasons(const Crane *before, const Crane *after, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 load = crane_load(before, level);
    const double reach = fabs(crane_load_velocity(before).x) * 2 * TICK_SECONDS + 0.01;
    const double top = crane_surface(before, level, load.x - reach, load.x + reach);
    if (load.y - crane_depth(before, level) < top - 0.001) {
        Reasons reasons = {{"Hit a side"}, 2};
        text_format(reasons.lines[1], sizeof reasons.lines[1], "%.1f m too low to pass",
                    max_real(top - load.y + crane_depth(before, level), 0.1));
        return reasons;
    }
    Grading grading = grading_now(before, level);
    const double x = crane_load(after, level).x;
    const bool on_apron = before->carrying && crane_surface(before, level, x, x) == 0;
    if (on_apron)
        grading = (Grading){{grading.values[MEASURE_DESCENT], 0, grading.values[MEASURE_SIDEWAYS]},
                            {tuning->latch_descent, INFINITY, tuning->latch_sideways}};
    else if (before->carrying)
        grading = (Grading){{0, fabs(x - crane_goal(before, level).x), 0},
                            {INFINITY, tuning->seat_offset, INFINITY}};
    return limits_broken_by_strike(grading);
}

/* The speeds of a touch are judged against what the load comes down on. */
static Vec2 velocity_against_top(const Crane *before, const Crane *after, const Level *level)
{
    Bounds below = overlap_load_bounds(before, level, crane_load(after, level));
    below.min.y -= settling;
    const double seconds = after->last_event_tick * TICK_SECONDS;
    const ShipPose ship = crane_ship(before, level);
    const Vec2 velocity = crane_load_velocity(before);
    if (!overlap_find(before, level, seconds, below).aboard)
        return velocity;
    return vec_sub(velocity, ship_velocity(&ship, (Vec2){bounds_centre(below).x, below.min.y}));
}

/* A box may be put down gently anywhere, but the empty spreader only on its box. */
static Reasons drawn_top_reasons(const Crane *before, const Crane *after, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 velocity = velocity_against_top(before, after, level);
    const Vec2 miss = vec_sub(crane_load(before, level), crane_goal(before, level));
    Grading grading = {{max_real(-velocity.y, 0), fabs(miss.x), fabs(velocity.x)},
                       {tuning->latch_descent, tuning->latch_offset, tuning->latch_sideways}};
    if (before->carrying) {
        grading.limits[MEASURE_OFFSET] = INFINITY;
        Reasons reasons = limits_broken_by_strike(grading);
        text_copy(reasons.lines[reasons.count++], sizeof reasons.lines[0], "Not in its cell");
        return reasons;
    }
    if (fabs(miss.y) > crane_box(before, level)->size.y / 2)
        return (Reasons){{"Came down, but not on the box"}, 1};
    return limits_broken_by_strike(grading);
}

static Reasons drawn_strike_reasons(const Crane *before, const Crane *after, const Level *level)
{
    static const Reasons of_touch[TOUCH_COUNT] = {
        [TOUCH_SIDE] = {{"Hit a side"}, 1},
        [TOUCH_UNDERSIDE] = {{"Hit something overhead"}, 1},
        [TOUCH_KEEP_OUT] = {{"Entered a keep-out zone"}, 1},
    };
    return after->last_touch == TOUCH_TOP ? drawn_top_reasons(before, after, level)
                                          : of_touch[after->last_touch];
}

Reasons grading_strike_reasons(const Crane *before, const Crane *after, const Level *level)
{
    return level->task.drawn ? drawn_strike_reasons(before, after, level)
                             : quay_strike_reasons(before, after, level);
}

/* Steps on to the last tick before `tick`, or before a strike: frames may be many ticks apart. */
static Crane catch_up(Crane crane, uint32_t tick, Input input, const Level *level)
{
    for (uint32_t now = crane.progress.ticks; now + 1 < tick; now++) {
        Crane next = crane;
        crane_step(&next, input, level);
        if (next.strikes > crane.strikes)
            break;
        crane = next;
    }
    return crane;
}

/* Over a long gap the input may have changed, so the guess must end in a strike as well. */
static Reasons explain_strike(const Crane *seen, const Crane *crane, Input input,
                              const Level *level)
{
    const int64_t gap = llabs((int64_t)crane->progress.ticks - seen->progress.ticks);
    if (gap > STALL_TICKS_MAX)
        return (Reasons){0};
    const Crane before = catch_up(*seen, crane->last_event_tick, input, level);
    Crane after = before;
    crane_step(&after, input, level);
    if (gap > GAP_TICKS_MAX && after.strikes == before.strikes)
        return (Reasons){0};
    return grading_strike_reasons(&before, crane, level);
}

void strike_watch_update(StrikeWatch *watch, const Crane *crane, Input input, const Level *level)
{
    const Crane *seen = &watch->seen;
    const int64_t event_moved = llabs((int64_t)crane->last_event_tick - seen->last_event_tick);
    if (watch->watching && crane->strikes > seen->strikes)
        watch->reasons = explain_strike(seen, crane, input, level);
    else if (crane->strikes < seen->strikes || event_moved > GAP_TICKS_MAX)
        watch->reasons.count = 0;
    for (uint32_t i = 0; i < STRIKES_RECALLED; i++)
        if (i >= crane->strikes || i >= seen->strikes)
            watch->first[i] = i + 1 == crane->strikes ? watch->reasons : (Reasons){0};
    watch->seen = *crane;
    watch->watching = true;
}

Reasons strike_watch_recall(const StrikeWatch *watch, uint32_t strike)
{
    return strike < STRIKES_RECALLED ? watch->first[strike] : (Reasons){0};
}
