#include "client/game/local_run.h"
#include "client/game/sandbox_tools.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

#include <string.h>

static const Input leftward = {.move = -AXIS_MAX};

static void play(LocalRun *run, double seconds, Input input)
{
    local_run_elapse(run, seconds);
    while (local_run_is_due(run))
        local_run_step(run, input_alone(input));
}

START_TEST(an_offline_run_is_the_same_at_any_frame_rate_and_after_a_restart)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    const Level *level = &course->level;
    RunState expected;
    game_start(&expected, level);
    for (int tick = 0; tick < TICK_HZ; tick++)
        game_step(&expected, input_alone(leftward), level);
    LocalRun run;
    for (int rate = 7; rate < 500; rate *= 4) {
        local_run_start(&run, course);
        play(&run, TICK_SECONDS / 2, leftward);
        for (int frame = 0; frame < rate; frame++)
            play(&run, 1.0 / rate, leftward);
        ck_assert_uint_eq(game_hash(&run.state, level), game_hash(&expected, level));
    }
    course_release(course);
}
END_TEST

START_TEST(the_scene_lies_between_ticks_and_a_stall_is_dropped)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    LocalRun run;
    local_run_start(&run, course);
    play(&run, 10.25 * TICK_SECONDS, leftward);
    Scene scene;
    local_run_scene(&run, &scene);
    const Vec2 from = run.before.race.racers[0].body.pos;
    const Vec2 to = run.state.race.racers[0].body.pos;
    ck_assert_double_lt(to.x, from.x);
    ASSERT_NEAR(scene.focus.race.racers[0].body.pos, vec_lerp(from, to, 0.25), 1e-9);
    play(&run, 3600, leftward);
    ck_assert_uint_eq(run.ticks, 10 + TICK_HZ);
    course_release(course);
}
END_TEST

START_TEST(the_sandbox_has_every_prop_and_is_in_no_rotation)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    const PropLayout *layout = &course->level.layout;
    unsigned kinds = 0;
    for (int i = 0; i < layout->prop_count; i++)
        kinds |= 1U << layout->props[i].kind;
    ck_assert_uint_eq(kinds, (1U << PROP_KIND_COUNT) - 1);
    ck_assert(layout->tie_count > 0 && layout->tie_count < TIES_MAX);
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        ck_assert(!entry->in_rotation || strcmp(entry->name, SANDBOX_NAME) != 0);
    course_release(course);
}
END_TEST

/* Returns where the thing that lay at `from` is, after two seconds of dragging towards `to`. */
static Vec2 drag(Race *race, const Level *level, DragKind kind, Vec2 from, Vec2 to)
{
    const Drag drag = drag_at(race, level, from);
    ck_assert_int_eq(drag.kind, kind);
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        drag_pull(drag, race, level, to);
        race_step(race, input_alone((Input){.buttons = race->racers[0].buttons}), level);
    }
    return drag_outline(drag, race, level).centre;
}

START_TEST(things_follow_a_drag_but_not_through_the_floor)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    const Level *level = &course->level;
    Race race;
    race_start(&race, level);
    const Vec2 above = vec_add(race.racers[0].body.pos, (Vec2){-2, 6});
    const Vec2 below = {above.x, race.racers[0].body.pos.y - 20};
    const double ground = race.racers[0].body.pos.y - RACER_RADIUS;
    ck_assert_int_eq(drag_at(&race, level, above).kind, DRAG_NOTHING);

    const Prop *rock = &race.props.bodies[0];
    ASSERT_NEAR(drag(&race, level, DRAG_PROP, rock->pos, above), above, 0.1);
    ck_assert_double_eq_tol(drag(&race, level, DRAG_PROP, rock->pos, below).y,
                            ground + level->layout.props[0].radius, 0.01);
    const Vec2 aside = {above.x + 3, above.y};
    ASSERT_NEAR(drag(&race, level, DRAG_RACER, race.racers[0].body.pos, aside), aside, 0.1);
    course_release(course);
}
END_TEST

START_TEST(a_dragged_rope_end_tows_its_load)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    const Level *level = &course->level;
    Race race;
    race_start(&race, level);
    const Tie *tie = &race.props.ties[1]; /* the wrecking rock's */
    const Vec2 pin = {tie->x, tie->y};
    const Vec2 higher = vec_add(pin, (Vec2){3, -0.5});
    ASSERT_NEAR(drag(&race, level, DRAG_TIE, pin, higher), higher, 0.01);
    ASSERT_NEAR(race.props.bodies[tie->from].pos, higher, tie->length + 0.01);

    Input at_the_lamp = {.buttons = BUTTON_GRAPPLE};
    input_aim_at(&at_the_lamp, 135);
    race_hold(&race, at_the_lamp, 1, level);
    ck_assert(race.racers[0].body.attached);
    const Vec2 away = vec_add(race.racers[0].body.pos, (Vec2){12, 7});
    const Vec2 hook = race.racers[0].body.anchor;
    ASSERT_NEAR(drag(&race, level, DRAG_HOOK, hook, away), away, 0.01);
    ASSERT_NEAR(race.racers[0].body.pos, away, race.racers[0].body.rope_length + 0.01);
    course_release(course);
}
END_TEST

RUN_TESTS("sandbox", an_offline_run_is_the_same_at_any_frame_rate_and_after_a_restart,
          the_scene_lies_between_ticks_and_a_stall_is_dropped,
          the_sandbox_has_every_prop_and_is_in_no_rotation,
          things_follow_a_drag_but_not_through_the_floor, a_dragged_rope_end_tows_its_load)
