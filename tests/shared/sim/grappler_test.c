#include "shared/base/memory.h"
#include "shared/sim/ticks.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const GrapplerInput hands_off = {0};

/* A pendulum's period, as a multiple of 2 pi sqrt(L/g). */
static const struct {
    double degrees, period_factor;
} swings[] = {{5, 1.000476}, {30, 1.017409}, {60, 1.073182}};
static const double rope_lengths[] = {3, 8, 13.9};

static GrapplerTuning standard(void)
{
    return tuning_for_kit(KIT_CLASSIC, RULESET_1).grappler;
}

static GrapplerTuning weightless(void)
{
    GrapplerTuning tuning = standard();
    tuning.gravity = 0;
    return tuning;
}

static Grappler hanging(const GrapplerTuning *tuning, Vec2 pos, Vec2 vel)
{
    Grappler grappler = grappler_create(pos);
    grappler.vel = vel;
    ck_assert(grappler_attach(&grappler, tuning, origin));
    return grappler;
}

static void hold(Grappler *grappler, const GrapplerTuning *tuning, GrapplerInput input,
                 double seconds)
{
    for (long i = 0; i < lround(seconds * SUBSTEP_HZ); i++)
        grappler_update(grappler, tuning, SUBSTEP_SECONDS, input);
}

typedef struct {
    double period;
    double energy_kept; /* the share, per period */
} Swing;

/* Lets go from rest. At each return to that side the energy is all height. */
static Swing measure_swing(const GrapplerTuning *tuning, double length, double degrees)
{
    enum { PERIODS = 10 };
    const Vec2 from = {length * sin(degrees * DEGREE), -length * cos(degrees * DEGREE)};
    Grappler grappler = hanging(tuning, from, origin);
    int substeps = 0;
    double height = 0;
    for (int periods = 0; periods < PERIODS; substeps++) {
        const Grappler before = grappler;
        grappler_update(&grappler, tuning, SUBSTEP_SECONDS, hands_off);
        periods += before.vel.x > 0 && grappler.vel.x <= 0;
        height = length + before.pos.y;
    }
    return (Swing){substeps * SUBSTEP_SECONDS / PERIODS,
                   pow(height / (length + from.y), 1.0 / PERIODS)};
}

START_TEST(a_swing_has_a_pendulums_period_and_keeps_its_energy)
{
    const GrapplerTuning tuning = standard();
    for (size_t i = 0; i < COUNT_OF(swings); i++) {
        for (size_t j = 0; j < COUNT_OF(rope_lengths); j++) {
            const Swing swing = measure_swing(&tuning, rope_lengths[j], swings[i].degrees);
            const double exact = 2 * PI * sqrt(rope_lengths[j] / 30) * swings[i].period_factor;
            ck_assert_double_eq_tol(swing.period / exact, 1, 0.005);
            ck_assert_double_eq_tol(swing.energy_kept, 1, 0.001);
        }
    }
}
END_TEST

START_TEST(without_keep_spin_a_swing_bleeds_energy)
{
    GrapplerTuning tuning = standard();
    tuning.keep_spin = 0;
    ck_assert_double_lt(measure_swing(&tuning, 8, 60).energy_kept, 0.99);
}
END_TEST

START_TEST(a_slack_rope_exerts_nothing)
{
    const GrapplerTuning tuning = standard();
    Grappler roped = hanging(&tuning, (Vec2){-10, 0}, (Vec2){12, 10});
    Grappler loose = {.pos = roped.pos, .vel = roped.vel};
    for (int i = 0; i < SUBSTEP_HZ; i++) {
        ck_assert_double_eq(grappler_update(&roped, &tuning, SUBSTEP_SECONDS, hands_off), 0);
        grappler_update(&loose, &tuning, SUBSTEP_SECONDS, hands_off);
        ASSERT_NEAR(roped.pos, loose.pos, 0);
        ASSERT_NEAR(roped.vel, loose.vel, 0);
    }
    ASSERT_NEAR(loose.pos, ((Vec2){-10 + 12, 10 - 30.0 / 2}), 0.07);
}
END_TEST

START_TEST(a_rope_that_snaps_taut_takes_only_the_outward_speed)
{
    const GrapplerTuning tuning = weightless();
    Grappler grappler = hanging(&tuning, (Vec2){0, -10}, (Vec2){5, -20});
    hold(&grappler, &tuning, hands_off, 0.5);
    ck_assert_double_eq_tol(vec_length(grappler.pos), 10, 1e-9);
    ck_assert_double_eq_tol(vec_length(grappler.vel), 5, 1e-9);
}
END_TEST

START_TEST(halving_the_rope_doubles_the_swing_speed)
{
    const GrapplerTuning tuning = weightless();
    Grappler grappler = hanging(&tuning, (Vec2){12, 0}, (Vec2){0, 10});
    hold(&grappler, &tuning, (GrapplerInput){.reel = -1}, 1);
    ck_assert_double_eq_tol(grappler.rope_length, 6, 1e-9);
    ck_assert_double_eq_tol(vec_cross(vec_unit(grappler.pos), grappler.vel), 20, 0.01);
    ck_assert_double_eq_tol(vec_dot(grappler.pos, grappler.vel), 0, 1e-9);
}
END_TEST

START_TEST(reeling_stops_at_the_ropes_limits)
{
    const GrapplerTuning tuning = standard();
    Grappler grappler = hanging(&tuning, (Vec2){0, -8}, origin);
    hold(&grappler, &tuning, (GrapplerInput){.reel = -1}, 3);
    ASSERT_NEAR(grappler.pos, ((Vec2){0, -3}), 1e-9);
    hold(&grappler, &tuning, (GrapplerInput){.reel = 1}, 3);
    ASSERT_NEAR(grappler.pos, ((Vec2){0, -14}), 1e-9);
}
END_TEST

START_TEST(attaching_takes_the_present_distance_and_moves_nothing)
{
    const GrapplerTuning tuning = standard();
    Grappler grappler = grappler_create(origin);
    ck_assert(!grappler_attach(&grappler, &tuning, (Vec2){0, 14.01}));
    ck_assert(!grappler.attached);
    ck_assert(grappler_attach(&grappler, &tuning, (Vec2){3, 4}));
    ck_assert_double_eq(grappler.rope_length, 5);
    ck_assert(grappler_attach(&grappler, &tuning, (Vec2){0, 1}));
    ck_assert_double_eq(grappler.rope_length, 3);
    ASSERT_NEAR(grappler.pos, origin, 0);
}
END_TEST

START_TEST(release_keeps_the_velocity_times_the_boost)
{
    const GrapplerTuning tuning = standard();
    Grappler grappler = hanging(&tuning, (Vec2){3, -4}, (Vec2){8, 6});
    for (int i = 0; i < 2; i++) { /* the second time, there is nothing to let go of */
        grappler_release(&grappler, &tuning, 1);
        ck_assert(!grappler.attached);
        ASSERT_NEAR(grappler.vel, ((Vec2){8.8, 6.6}), 1e-12);
    }
}
END_TEST

START_TEST(menu_navigation_stops_at_max_air_speed_but_never_brakes)
{
    const GrapplerTuning tuning = weightless();
    const GrapplerInput left = {.move_x = -1};
    Grappler grappler = grappler_create(origin);
    hold(&grappler, &tuning, left, 0.5);
    ck_assert_double_eq_tol(grappler.vel.x, -10, 1e-9);
    hold(&grappler, &tuning, left, 2);
    ck_assert_double_eq_tol(grappler.vel.x, -12, 1e-9);
    grappler.vel.x = -25;
    hold(&grappler, &tuning, left, 2);
    ck_assert_double_eq(grappler.vel.x, -25);
}
END_TEST

RUN_TESTS("grappler", a_swing_has_a_pendulums_period_and_keeps_its_energy,
          without_keep_spin_a_swing_bleeds_energy, a_slack_rope_exerts_nothing,
          a_rope_that_snaps_taut_takes_only_the_outward_speed,
          halving_the_rope_doubles_the_swing_speed, reeling_stops_at_the_ropes_limits,
          attaching_takes_the_present_distance_and_moves_nothing,
          release_keeps_the_velocity_times_the_boost,
          menu_navigation_stops_at_max_air_speed_but_never_brakes)
