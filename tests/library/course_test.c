#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/replay.h"
#include "shared/sim/random.h"
#include "shared/sim/trig.h"
#include "tests/support/masher.h"
#include "tests/support/suite.h"

#include <hawser/batch.h>
#include <hawser/crane.h>
#include <hawser/race.h>
#include <string.h>

static HawserCourse *load(const char *name)
{
    char message[512];
    HawserCourse *course = hawser_course_load(name, message, sizeof message);
    ck_assert_msg(course, "%s", message);
    return course;
}

START_TEST(a_course_that_cannot_be_loaded_or_tuned_says_why)
{
    char message[512];
    ck_assert_ptr_null(hawser_course_load("nowhere", message, sizeof message));
    ck_assert_ptr_nonnull(strstr(message, "nowhere: no such file"));
    ck_assert_ptr_null(hawser_course_load(NULL, NULL, 0));

    HawserCourse *course = load("gale");
    double wind = 0;
    ck_assert_ptr_null(hawser_race_create(course));
    ck_assert_int_eq(hawser_course_set_tuning(course, "reel_speed", 1), HAWSER_UNKNOWN_KEY);
    ck_assert_int_eq(hawser_course_set_tuning(course, "gravity", 10), HAWSER_TUNING_CONFLICT);
    ck_assert_int_eq(hawser_course_get_tuning(course, "wind", &wind), HAWSER_OK);
    ck_assert_double_eq(wind, 2.5);
    hawser_course_destroy(course);
}
END_TEST

START_TEST(a_teams_race_is_the_games_own_and_outlasts_its_course)
{
    HawserCourse *course = load("belay");
    HawserRace *race = hawser_race_create(course);
    hawser_course_destroy(course);
    Course *own = catalogue_builtin("belay");
    RunState state;
    game_start(&state, &own->level);
    Masher mashers[] = {masher_create(1), masher_create(2)};
    for (int tick = 0; tick < 600; tick++) {
        RunInput input = {0};
        for (int seat = 0; seat < 2; seat++) {
            const Input keys = input.seats[seat] = masher_next(&mashers[seat]);
            ck_assert_int_eq(hawser_race_set_input(race, seat, axis_value(keys.move),
                                                   axis_value(keys.reel), keys.buttons,
                                                   input_aim_degrees(keys) * DEGREE),
                             HAWSER_OK);
        }
        hawser_race_step(race);
        game_step(&state, input, &own->level);
    }
    ck_assert_uint_eq(hawser_race_hash(race), game_hash(&state, &own->level));
    ck_assert_double_eq(hawser_race_read(race, 1, HAWSER_RACE_X), state.race.racers[1].body.pos.x);
    ck_assert_double_nan(hawser_race_read(race, 2, HAWSER_RACE_X));
    ck_assert_int_eq(hawser_race_set_input(race, 0, NAN, 0, 0, 0), HAWSER_OUT_OF_RANGE);
    course_release(own);
    hawser_race_destroy(race);
}
END_TEST

START_TEST(a_racer_is_placed_only_in_the_open)
{
    HawserCourse *course = load("girders");
    HawserRace *race = hawser_race_create(course);
    for (int tick = 0; tick < 120; tick++)
        hawser_race_step(race);
    const double x = hawser_race_read(race, 0, HAWSER_RACE_X);
    const double y = hawser_race_read(race, 0, HAWSER_RACE_Y);
    ck_assert_int_eq(hawser_race_place(race, 0, x, y - 0.5, 0, 0), HAWSER_BLOCKED);
    ck_assert_int_eq(hawser_race_place(race, 0, x, y, INFINITY, 0), HAWSER_OUT_OF_RANGE);
    ck_assert_int_eq(hawser_race_place(race, 0, x, y + 1, 0, 6), HAWSER_OK);
    hawser_race_step(race);
    ck_assert_double_eq_tol(hawser_race_read(race, 0, HAWSER_RACE_Y), y + 1.1, 0.01);
    hawser_race_destroy(race);
    hawser_course_destroy(course);
}
END_TEST

START_TEST(a_placed_load_swings_with_a_pendulums_period)
{
    HawserCourse *course = load("calm");
    ck_assert_int_eq(hawser_course_set_tuning(course, "damping", 0), HAWSER_OK);
    HawserCrane *crane = hawser_crane_create_on(course);
    const double length = 30 / (PI * PI / 4); /* a period of 4 s */
    ck_assert_int_eq(hawser_crane_place(crane, 0, 0, 21, 0, 0, 0), HAWSER_BLOCKED);
    ck_assert_int_eq(hawser_crane_place(crane, 99, 0, length, 0, 0, 0), HAWSER_OUT_OF_RANGE);
    ck_assert_int_eq(hawser_crane_place(crane, 20, 0, length, 0, 0.01, 0), HAWSER_OK);
    for (int tick = 0; tick < 2 * TICK_HZ; tick++)
        hawser_crane_step(crane, 0, 0);
    ck_assert_double_eq_tol(hawser_crane_read(crane, HAWSER_CRANE_THETA), -0.01, 1e-6);
    hawser_crane_destroy(crane);
    hawser_course_destroy(course);
}
END_TEST

enum { EPISODES = 2, ROW_MAX = 200, LIMIT = 100, START = 20 };

typedef struct {
    float actions[EPISODES * ROW_MAX], observations[EPISODES * ROW_MAX];
    double rewards[EPISODES];
    uint8_t terminated[EPISODES], truncated[EPISODES];
    uint32_t counts[EPISODES * HAWSER_COUNT_COLUMNS];
} Arrays;

static HawserStatus step(HawserBatch *batch, Arrays *arrays)
{
    return hawser_batch_step(batch, arrays->actions, arrays->observations, arrays->rewards,
                             arrays->terminated, arrays->truncated, arrays->counts);
}

/* The replay must end where the batch said that the episode did. */
static void assert_replay_matches(HawserBatch *batch, const float *observation)
{
    const uint8_t *bytes = NULL;
    size_t size = 0;
    ck_assert_int_eq(hawser_batch_replay(batch, 1, 1, "agent", &bytes, &size), HAWSER_OK);
    Replay replay;
    RunState state;
    Error error;
    ck_assert_msg(replay_read(&replay, bytes, size, &error) &&
                      replay_verify(&replay, &state, &error),
                  "%s", error.text);
    const bool crane = replay.course->level.kit == KIT_CRANE;
    ck_assert_uint_eq(state.progress.ticks, START + LIMIT);
    ck_assert_float_eq(observation[0],
                       (float)(crane ? state.crane.trolley_x : state.race.racers[0].body.pos.x));
    replay_destroy(&replay);
}

static void play_a_batch(const char *name)
{
    HawserCourse *course = load(name);
    HawserBatch *batch = hawser_batch_create(course, EPISODES);
    hawser_course_destroy(course);
    hawser_batch_set_option(batch, HAWSER_BATCH_TICK_LIMIT, LIMIT);
    hawser_batch_set_option(batch, HAWSER_BATCH_START_TICKS, START);
    hawser_batch_set_option(batch, HAWSER_BATCH_VARY_WIND, 1);
    hawser_batch_set_option(batch, HAWSER_BATCH_AUTORESET, 1);
    hawser_batch_reset(batch, 0, &(uint64_t){7});
    ck_assert_int_eq(hawser_batch_copy_episode(batch, 1, batch, 0), HAWSER_OK);
    Arrays arrays = {.actions = {NAN}};
    ck_assert_int_eq(step(batch, &arrays), HAWSER_OUT_OF_RANGE);
    Random random = {1};
    for (int tick = 1; tick <= LIMIT; tick++) {
        for (size_t i = 0; i < COUNT_OF(arrays.actions); i++)
            arrays.actions[i] = (float)random_between(&random, -2, 2);
        ck_assert_int_eq(step(batch, &arrays), HAWSER_OK);
        ck_assert_int_eq(arrays.truncated[1], tick == LIMIT);
    }
    uint8_t pixels[3 * 31 * 17] = {0};
    ck_assert_int_eq(hawser_batch_draw(batch, 1, pixels, 31, 17), HAWSER_OK);
    ck_assert_uint_ne(pixels[sizeof pixels - 1], 0);

    const Arrays ended = arrays;
    step(batch, &arrays);
    ck_assert_uint_eq(arrays.counts[HAWSER_COUNT_TICKS], START);
    assert_replay_matches(batch, ended.observations + hawser_batch_observation_size(batch));
    hawser_batch_destroy(batch);
}

START_TEST(a_batchs_episodes_end_reset_and_verify)
{
    static const char *const names[] = {"gale", "quay-duo", "regatta", "derricks", "lock-keepers"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        play_a_batch(names[i]);
}
END_TEST

RUN_TESTS("library courses", a_course_that_cannot_be_loaded_or_tuned_says_why,
          a_teams_race_is_the_games_own_and_outlasts_its_course, a_racer_is_placed_only_in_the_open,
          a_placed_load_swings_with_a_pendulums_period, a_batchs_episodes_end_reset_and_verify)
