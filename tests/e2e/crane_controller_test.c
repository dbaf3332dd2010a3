#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <string.h>

#define EXAMPLE(name) "python3 '" HAWSER_SOURCE_DIR "/docs/examples/" name "'"
/* So long that only a hang reaches it. */
#define PATIENTLY "--controller-timeout", "60"

/* One box goes 20 m, over a wall that is 6 m high. */
#define OVER_A_WALL                                                              \
    MAP_OF("{'name':'kit','value':'crane'}",                                     \
           MAP_LAYER("{'class':'boom','x':0,'y':-170,'width':400,'height':10},"  \
                     "{'class':'solid','x':0,'y':0,'width':400,'height':10},"    \
                     "{'class':'solid','x':190,'y':-60,'width':20,'height':60}," \
                     "{'class':'box','x':80,'y':-20,'width':40,'height':20},"    \
                     "{'class':'cell','x':280,'y':-20,'width':40,'height':20}"))

static void assert_clean_finish(const char *controller, const char *one, const char *another)
{
    Outcome sim = process_run(ARGV("hawser-cli", "sim", map_file("wall.tmj", OVER_A_WALL),
                                   "--controller", controller, PATIENTLY, "--ticks", "4000",
                                   "--set", "gravity=9.81", "--set", one, "--set", another));
    ck_assert_msg(json_is_true(json_object_get(sim.json, "finished")), "%s%s", sim.out, sim.err);
    ck_assert_double_eq(outcome_number(&sim, "strikes") + outcome_number(&sim, "scuffs"), 0);
    outcome_destroy(&sim);
}

START_TEST(input_shaping_finishes_in_calm)
{
    assert_clean_finish(EXAMPLE("crane_shaping.py"), "wind=0", "force_drive=0");
}
END_TEST

START_TEST(lqr_finishes_through_noise_and_delay)
{
    assert_clean_finish(EXAMPLE("crane_lqr.py"), "angle_noise=0.1", "observation_delay=0.1");
}
END_TEST

START_TEST(the_planner_finishes_with_a_heavy_box)
{
    assert_clean_finish(EXAMPLE("crane_planner.py"), "force_drive=1", "box_mass=60");
}
END_TEST

/* It drives and hoists, and keeps its last observation. */
static const char watcher[] = "while read -r line; do echo \"$line\" > seen.json; "
                              "echo '{\"trolley\": 1, \"hoist\": -1}'; done";
#define WATCH(ticks) \
    "hawser-cli", "sim", "quay", "--controller", watcher, PATIENTLY, "--ticks", ticks

static json_t *last_seen(Outcome sim)
{
    ck_assert_msg(sim.status == 0, "%s", sim.err);
    outcome_destroy(&sim);
    json_t *seen = json_load_file("seen.json", 0, NULL);
    ck_assert(seen);
    return seen;
}

START_TEST(no_measured_member_escapes_the_noise_or_the_delay)
{
    json_t *exact = last_seen(process_run(ARGV(WATCH("20"))));
    json_t *late = last_seen(process_run(ARGV(WATCH("50"), "--set", "observation_delay=0.5")));
    json_t *noisy = last_seen(process_run(ARGV(WATCH("20"), "--set", "position_noise=0.1", "--set",
                                               "speed_noise=0.1", "--set", "angle_noise=1", "--set",
                                               "omega_noise=1", "--set", "wind_noise=0.1")));
    const char *name = NULL;
    json_t *value = NULL;
    int measured = 0;
    json_object_foreach(exact, name, value)
    {
        const bool is_measured = json_is_real(value) && strncmp(name, "goal_", 5) != 0;
        measured += is_measured;
        ck_assert_msg(json_equal(value, json_object_get(noisy, name)) != is_measured, "%s", name);
        ck_assert_msg(!is_measured || json_equal(value, json_object_get(late, name)), "%s", name);
    }
    ck_assert_int_ge(measured, 11);
    json_decref(exact);
    json_decref(late);
    json_decref(noisy);
}
END_TEST

RUN_TESTS("crane_controller", input_shaping_finishes_in_calm, lqr_finishes_through_noise_and_delay,
          the_planner_finishes_with_a_heavy_box, no_measured_member_escapes_the_noise_or_the_delay)
