#include "library/checked.h"
#include "library/course_handle.h"
#include "shared/sim/crane/instruments.h"
#include "shared/sim/crane/site.h"
#include "shared/sim/game.h"
#include "shared/sim/trig.h"

#include <hawser/crane.h>
#include <stdlib.h>

_Static_assert(HAWSER_CRANE_TICK_HZ == TICK_HZ, "the public tick rate is the game's");

static const double omega_max = 10;

struct HawserCrane {
    HawserCourse course;
    RunState state;
};

HawserCrane *hawser_crane_create(void)
{
    return hawser_crane_create_on(&(HawserCourse){.level = level_for_kit(KIT_CRANE, RULESET_1)});
}

HawserCrane *hawser_crane_create_on(const HawserCourse *course)
{
    if (hawser_course_game(course) != HAWSER_GAME_CRANE)
        return NULL;
    HawserCrane crane = {.course = *course};
    game_start(&crane.state, &course->level);
    return hawser_crane_copy(&crane);
}

HawserCrane *hawser_crane_copy(const HawserCrane *crane)
{
    HawserCrane *copy = checked_copy(crane, sizeof *crane);
    if (copy)
        copy->course = course_handle_share(&crane->course);
    return copy;
}

void hawser_crane_destroy(HawserCrane *crane)
{
    if (crane)
        course_release(crane->course.base);
    free(crane);
}

HawserStatus hawser_crane_set_tuning(HawserCrane *crane, const char *key, double value)
{
    if (!crane || !key)
        return HAWSER_NULL_ARGUMENT;
    return checked_set_tuning(&crane->course.level.tuning, tuning_find(GAME_CRANE, key), value);
}

HawserStatus hawser_crane_get_tuning(const HawserCrane *crane, const char *key, double *value)
{
    if (!crane || !key || !value)
        return HAWSER_NULL_ARGUMENT;
    return checked_get_tuning(&crane->course.level.tuning, tuning_find(GAME_CRANE, key), value);
}

static bool is_blocked(const Crane *crane, const Level *level)
{
    const Vec2 load = crane_load(crane, level);
    const Vec2 size = {crane_width(crane, level), crane_depth(crane, level)};
    const Bounds bounds = box_bounds((Vec2){load.x, load.y - size.y}, size);
    Bounds obstacles[SITE_OBSTACLES_MAX];
    const uint32_t count = site_obstacles(crane, level, obstacles);
    for (uint32_t i = 0; i < count; i++)
        if (bounds_overlap(bounds, obstacles[i]))
            return true;
    return false;
}

static bool is_within_limits(const Crane *crane, const Level *level)
{
    const CraneTask *task = &level->task;
    const CraneTuning *tuning = &level->tuning.crane;
    return within(crane->trolley_x, task->boom.min_x, task->boom.max_x) &&
           within(crane->swing.length, task->rope_min, task->rope_max) &&
           fabs(crane->trolley_v) <= tuning->trolley_speed &&
           fabs(crane->hoist_v) <= tuning->hoist_speed &&
           fabs(crane->swing.theta) <= tuning->swing_stop * DEGREE &&
           fabs(crane->swing.omega) <= omega_max;
}

HawserStatus hawser_crane_place(HawserCrane *crane, double trolley_x, double trolley_v,
                                double rope_length, double hoist_v, double theta, double omega)
{
    if (!crane)
        return HAWSER_NULL_ARGUMENT;
    Crane placed = crane->state.crane;
    placed.trolley_x = trolley_x;
    placed.trolley_v = trolley_v;
    placed.trolley_a = 0;
    placed.hoist_v = hoist_v;
    placed.swing = (Pendulum){theta, omega, rope_length};
    placed.in_contact = placed.struck = placed.resting = placed.trespassing = false;
    if (!is_within_limits(&placed, &crane->course.level))
        return HAWSER_OUT_OF_RANGE;
    if (is_blocked(&placed, &crane->course.level))
        return HAWSER_BLOCKED;
    crane->state.crane = placed;
    return HAWSER_OK;
}

HawserStatus hawser_crane_step(HawserCrane *crane, double trolley, double hoist)
{
    if (!crane)
        return HAWSER_NULL_ARGUMENT;
    if (!within(trolley, -1, 1) || !within(hoist, -1, 1))
        return HAWSER_OUT_OF_RANGE;
    const Input input = {.move = axis_from(trolley), .reel = axis_from(hoist)};
    game_step(&crane->state, (RunInput){{input, input}}, &crane->course.level);
    return HAWSER_OK;
}

double hawser_crane_read(const HawserCrane *crane, HawserCraneReading reading)
{
    if (!crane)
        return NAN;
    const Crane *state = &crane->state.crane;
    switch (reading) {
    case HAWSER_CRANE_TICKS:
        return state->progress.ticks;
    case HAWSER_CRANE_TIME_MS:
        return state->progress.time_ms;
    case HAWSER_CRANE_FINISHED:
        return state->progress.finished;
    case HAWSER_CRANE_CARRYING:
        return state->carrying;
    case HAWSER_CRANE_SEATED:
        return state->progress.stage;
    case HAWSER_CRANE_SCUFFS:
        return state->scuffs;
    case HAWSER_CRANE_STRIKES:
        return state->strikes;
    case HAWSER_CRANE_TROLLEY_X:
        return state->trolley_x;
    case HAWSER_CRANE_TROLLEY_V:
        return state->trolley_v;
    case HAWSER_CRANE_ROPE_LENGTH:
        return state->swing.length;
    case HAWSER_CRANE_HOIST_V:
        return state->hoist_v;
    case HAWSER_CRANE_THETA:
        return state->swing.theta;
    case HAWSER_CRANE_OMEGA:
        return state->swing.omega;
    case HAWSER_CRANE_WIND:
        return state->wind;
    case HAWSER_CRANE_LOAD_X:
        return crane_load(state, &crane->course.level).x;
    case HAWSER_CRANE_LOAD_Y:
        return crane_load(state, &crane->course.level).y;
    case HAWSER_CRANE_GOAL_X:
        return crane_goal(state, &crane->course.level).x;
    case HAWSER_CRANE_GOAL_Y:
        return crane_goal(state, &crane->course.level).y;
    case HAWSER_CRANE_REST:
        return instruments_read(state, &crane->course.level).rest;
    case HAWSER_CRANE_AMPLITUDE:
        return instruments_read(state, &crane->course.level).amplitude;
    }
    return NAN;
}

uint64_t hawser_crane_hash(const HawserCrane *crane)
{
    return crane ? game_hash(&crane->state, &crane->course.level) : 0;
}
