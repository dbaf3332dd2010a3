/* The first course must need the rope, and forgive a beginner. */
#include "shared/bot/solver.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/geometry_builder.h"
#include "shared/sim/random.h"
#include "tests/support/suite.h"

enum { ANCHORS = 3, ATTEMPTS = 200, ATTEMPT_TICKS = 20 * TICK_HZ };

/* A player who holds right all the way, and only times the hook. */
typedef struct {
    double release_min, release_max; /* degrees past the bottom of the swing */
    double pause_min, pause_max;     /* seconds from letting go to hooking again */
} ClockSync;

static const ClockSync fair = {30, 55, 0.2, 0.5};
static const ClockSync sloppy = {10, 65, 0.15, 0.8};

/* From left to right. */
static double anchor_x(const Geometry *geometry, int index)
{
    double x = -INFINITY;
    for (int n = 0; n <= index; n++) {
        double next = INFINITY;
        for (uint32_t i = 0; i < geometry->shape_count; i++) {
            const Shape *shape = &geometry->shapes[i];
            if (shape->role == ROLE_ANCHOR && shape->bounds.min.x > x)
                next = min_real(next, shape->bounds.min.x);
        }
        x = next;
    }
    return x;
}

static Level without_anchor(const Level *level, int index)
{
    const Geometry *whole = &level->geometry;
    GeometryBuilder *builder = geometry_builder_create();
    Error error;
    for (uint32_t i = 0; i < whole->shape_count; i++) {
        const Shape *shape = &whole->shapes[i];
        if (shape->role == ROLE_ANCHOR && shape->bounds.min.x == anchor_x(whole, index))
            continue;
        Vec2 points[SHAPE_CORNERS_MAX];
        for (uint32_t corner = 0; corner < shape->corner_count; corner++)
            points[corner] = shape->corners[corner].pos;
        ck_assert(geometry_builder_add(builder, shape->role, shape->gate, points,
                                       shape->corner_count, &error));
    }
    Level less = *level;
    ck_assert(geometry_builder_finish(builder, whole->start, &less.geometry, &error));
    geometry_builder_destroy(builder);
    ck_assert_uint_eq(less.geometry.shape_count, whole->shape_count - 1);
    return less;
}

static bool is_running(const RunState *state)
{
    return !state->progress.finished && state->race.respawns == 0 &&
           state->progress.ticks < ATTEMPT_TICKS;
}

/* Runs right until it falls or finishes. Returns how far it got. */
static double run_and_jump(const Level *level, uint32_t jump_tick, RunState *state)
{
    double farthest = -INFINITY;
    for (game_start(state, level); is_running(state);) {
        farthest = max_real(farthest, state->race.racers[0].body.pos.x);
        const uint8_t buttons = state->progress.ticks == jump_tick ? BUTTON_JUMP : 0;
        game_step(state, input_alone((Input){.move = AXIS_MAX, .buttons = buttons}), level);
    }
    return farthest;
}

/* The tick at which a racer who runs right leaves the quay. */
static uint32_t edge_tick(const Level *level)
{
    RunState state;
    for (game_start(&state, level);
         state.race.racers[0].body.pos.y > level->geometry.start.y - 0.1;)
        game_step(&state, input_alone((Input){.move = AXIS_MAX}), level);
    return state.progress.ticks;
}

static bool attempt(const Level *level, ClockSync timing, double last_anchor_x, Random *random)
{
    const uint32_t jump_tick = edge_tick(level) - 5 - random_below(random, 18);
    uint32_t hook_tick = jump_tick + random_below(random, 24);
    double release = random_between(random, timing.release_min, timing.release_max);
    RunState state;
    for (game_start(&state, level); is_running(&state);) {
        const uint32_t tick = state.progress.ticks;
        const Grappler *body = &state.race.racers[0].body;
        if (body->attached &&
            body->pos.x - body->anchor.x > body->rope_length * sin(release * DEGREE)) {
            const double pause = random_between(random, timing.pause_min, timing.pause_max);
            hook_tick = body->anchor.x == last_anchor_x ? UINT32_MAX : tick + ticks_in(pause);
            release = random_between(random, timing.release_min, timing.release_max);
        }
        const int buttons =
            (tick == jump_tick ? BUTTON_JUMP : 0) | (tick >= hook_tick ? BUTTON_GRAPPLE : 0);
        game_step(&state, input_alone((Input){.move = AXIS_MAX, .buttons = (uint8_t)buttons}),
                  level);
    }
    return state.progress.finished;
}

/* The share of attempts that finish without a fall. */
static double success_rate(const Level *level, ClockSync timing)
{
    const double last_anchor_x = anchor_x(&level->geometry, ANCHORS - 1);
    Random random = {1};
    double finishes = 0;
    for (int i = 0; i < ATTEMPTS; i++)
        finishes += attempt(level, timing, last_anchor_x, &random);
    return finishes / ATTEMPTS;
}

START_TEST(running_and_jumping_alone_cannot_cross_the_pit)
{
    Course *course = catalogue_builtin("girders");
    const Level *level = &course->level;
    RunState state;
    const double unjumped = run_and_jump(level, UINT32_MAX, &state);
    /* Every tick up to the splash, so coyote time too. */
    const uint32_t splash_tick = state.progress.ticks;
    double farthest = unjumped;
    for (uint32_t jump_tick = 0; jump_tick <= splash_tick; jump_tick++) {
        farthest = max_real(farthest, run_and_jump(level, jump_tick, &state));
        ck_assert_uint_eq(state.race.respawns, 1);
    }
    ck_assert_double_gt(farthest, unjumped + 5);
    ck_assert_double_lt(farthest, anchor_x(&level->geometry, 1));
    course_release(course);
}
END_TEST

START_TEST(holding_right_and_timing_the_hook_is_enough)
{
    Course *course = catalogue_builtin("girders");
    ck_assert_double_ge(success_rate(&course->level, fair), 0.95);
    ck_assert_double_ge(success_rate(&course->level, sloppy), 0.5);
    course_release(course);
}
END_TEST

/* An expert who reels in to near the speed cap can skip the second or the third. */
START_TEST(a_player_who_holds_right_needs_every_anchor)
{
    Course *course = catalogue_builtin("girders");
    for (int index = 0; index < ANCHORS; index++) {
        Level level = without_anchor(&course->level, index);
        ck_assert_double_eq(success_rate(&level, fair), 0);
        ck_assert_double_eq(success_rate(&level, sloppy), 0);
        geometry_destroy(&level.geometry);
    }
    course_release(course);
}
END_TEST

START_TEST(without_the_first_anchor_the_solver_finds_no_way)
{
    Course *course = catalogue_builtin("girders");
    Level level = without_anchor(&course->level, 0);
    Route route = solver_solve(&level, NULL, NULL);
    ck_assert(!route.progress.finished);
    ck_assert_double_gt(route.reached.x, level.geometry.start.x + 20);
    input_track_destroy(&route.track);
    geometry_destroy(&level.geometry);
    course_release(course);
}
END_TEST

RUN_TESTS("girders", running_and_jumping_alone_cannot_cross_the_pit,
          holding_right_and_timing_the_hook_is_enough, a_player_who_holds_right_needs_every_anchor,
          without_the_first_anchor_the_solver_finds_no_way)
