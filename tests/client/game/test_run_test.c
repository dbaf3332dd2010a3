#include "client/game/test_run.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

/* A floor whose top is at y = 0, with checkpoints at x = 30 and 60. */
#define GATE(x, order)                                                                  \
    "{'class':'checkpoint','x':" #x ",'y':-200,'width':10,'height':200,'properties':[{" \
    "'name':'order','type':'int','value':" #order "}]}"
#define FLOOR "{'class':'solid','x':-100,'y':0,'width':1200,'height':100}"
#define PIER MAP_WITH("", MAP_LAYER(FLOOR "," GATE(300, 1) "," GATE(600, 2)))

static void run_right(LocalRun *run, int ticks)
{
    for (int i = 0; i < ticks; i++)
        local_run_step(run, input_alone((Input){.move = INT8_MAX}));
}

START_TEST(a_test_run_can_finish_from_any_point)
{
    Course *course = map_load(PIER);
    for (uint32_t stage = 0; stage < 3; stage++) {
        LocalRun run;
        test_run_start(&run, course, test_place_at(&course->level, (Vec2){20 + 30.0 * stage, 1}));
        ck_assert_uint_eq(run.state.progress.stage, stage);
        run_right(&run, 7 * TICK_HZ);
        ck_assert(run.state.progress.finished);
    }
    course_release(course);
}
END_TEST

START_TEST(a_place_outlasts_an_edit_that_buries_it_and_removes_checkpoints)
{
    Course *course = map_load(PIER);
    LocalRun run;
    TestPlace place;
    local_run_start(&run, course);
    ck_assert(!test_place_of(&run.state.race, &course->level, &place));
    run_right(&run, 4 * TICK_HZ);
    ck_assert(test_place_of(&run.state.race, &course->level, &place));
    ck_assert_uint_eq(place.stage, 1);

    Course *edited = map_load(MAP_WITH(
        "", MAP_LAYER(FLOOR ",{'class':'solid','x':200,'y':-30,'width':600,'height':30}")));
    test_run_start(&run, edited, place);
    const Vec2 pos = run.state.race.racers[0].body.pos;
    ck_assert_double_eq(pos.x, place.pos.x);
    ck_assert_double_eq_tol(pos.y, 3 + RACER_RADIUS, 0.3);
    ck_assert_uint_eq(run.state.progress.stage, 0);
    course_release(edited);
    course_release(course);
}
END_TEST

RUN_TESTS("test_run", a_test_run_can_finish_from_any_point,
          a_place_outlasts_an_edit_that_buries_it_and_removes_checkpoints)
