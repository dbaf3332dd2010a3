#include "shared/sim/crane/crane.h"
#include "shared/sim/crane/force_drive.h"
#include "shared/sim/ticks.h"
#include "tests/support/masher.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

#include <string.h>

enum { MINUTE = 60 * TICK_HZ };

static Level forced_quay(double gravity)
{
    Level level = level_for_kit(KIT_CRANE, RULESET_1);
    level_tune(&level, "force_drive", 1);
    level_tune(&level, "gravity", gravity);
    return level;
}

/* With nothing in reach, and no end to the boom. */
static Level open_air(double gravity)
{
    Level level = forced_quay(gravity);
    level.task.boom = (Boom){100, -5000, 5000};
    level_tune(&level, "trolley_speed", 20);
    return level;
}

static Crane swinging(double theta)
{
    return (Crane){.swing = {theta, 0, 12}, .carrying = true};
}

static void hold(Crane *crane, Input input, double seconds, const Level *level)
{
    for (uint32_t i = 0; i < ticks_in(seconds); i++)
        crane_step(crane, input, level);
}

static double momentum(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    return tuning->trolley_mass * crane->trolley_v +
           force_drive_load_mass(crane, tuning) * crane_load_velocity(crane).x;
}

/* From the height of the boom. */
static double energy(const Crane *crane, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Vec2 velocity = crane_load_velocity(crane);
    const double height = crane_load(crane, level).y - level->task.boom.y;
    return tuning->trolley_mass * crane->trolley_v * crane->trolley_v / 2 +
           force_drive_load_mass(crane, tuning) *
               (vec_dot(velocity, velocity) / 2 + tuning->gravity * height);
}

/* The reference has no angle. It is Newton's law for two particles in Cartesian coordinates, with
 * the rope's tension as the multiplier that keeps their distance. */
typedef long double Real;
enum { TROLLEY, LOAD_X, LOAD_Y, TROLLEY_V, LOAD_VX, LOAD_VY, COORDINATES };

typedef struct {
    Real at[COORDINATES];
} Particles;

typedef struct {
    Real trolley_mass, load_mass, gravity, damping, drag;
    Real force, wind, pay_out;
} Conditions;

static Particles newton(Particles state, const Conditions *given)
{
    const Real *q = state.at;
    const Real x = q[LOAD_X] - q[TROLLEY];
    const Real y = q[LOAD_Y];
    const Real vx = q[LOAD_VX] - q[TROLLEY_V];
    const Real vy = q[LOAD_VY];
    const Real square = x * x + y * y;
    const Real stretch = (x * vx + y * vy) / square;
    const Real friction_x = -given->damping * (vx - stretch * x);
    const Real load_ax = given->wind + friction_x;
    const Real load_ay = -given->gravity - given->damping * (vy - stretch * y);
    const Real trolley_a =
        (given->force - given->drag * q[TROLLEY_V] - given->load_mass * friction_x) /
        given->trolley_mass;
    const Real pull = (x * (load_ax - trolley_a) + y * load_ay + vx * vx + vy * vy -
                       given->pay_out * given->pay_out) /
                      (square / given->load_mass + x * x / given->trolley_mass);
    return (Particles){
        {q[TROLLEY_V], q[LOAD_VX], q[LOAD_VY], trolley_a + pull * x / given->trolley_mass,
         load_ax - pull * x / given->load_mass, load_ay - pull * y / given->load_mass}};
}

static Particles ahead(Particles from, Particles rate, Real dt)
{
    for (int i = 0; i < COORDINATES; i++)
        from.at[i] += rate.at[i] * dt;
    return from;
}

/* Kutta's 3/8 rule. */
static Particles advance(Particles state, const Conditions *given, Real dt)
{
    const Particles a = newton(state, given);
    const Particles b = newton(ahead(state, a, dt / 3), given);
    const Particles c = newton(ahead(ahead(state, a, -dt / 3), b, dt), given);
    const Particles d = newton(ahead(ahead(ahead(state, a, dt), b, -dt), c, dt), given);
    return ahead(ahead(ahead(ahead(state, a, dt / 8), b, 3 * dt / 8), c, 3 * dt / 8), d, dt / 8);
}

/* The impulse along the rope that makes the particles part at the hoist's speed. */
static void take_up(Particles *state, const Conditions *given)
{
    Real *q = state->at;
    const Real length = hypotl(q[LOAD_X] - q[TROLLEY], q[LOAD_Y]);
    const Real x = (q[LOAD_X] - q[TROLLEY]) / length;
    const Real y = q[LOAD_Y] / length;
    const Real impulse = (x * (q[LOAD_VX] - q[TROLLEY_V]) + y * q[LOAD_VY] - given->pay_out) /
                         (1 / given->load_mass + x * x / given->trolley_mass);
    q[TROLLEY_V] += impulse * x / given->trolley_mass;
    q[LOAD_VX] -= impulse * x / given->load_mass;
    q[LOAD_VY] -= impulse * y / given->load_mass;
}

static void check_against_reference(double gravity, double box_mass, double drag)
{
    enum { STEPS = 32 };
    Level level = open_air(gravity);
    level_tune(&level, "box_mass", box_mass);
    level_tune(&level, "trolley_drag", drag);
    level_tune(&level, "wind", 0.3);
    level.task.calm_boxes = 0;
    Crane crane = swinging(0.3);
    Particles exact = {{0, 12 * sinl(0.3), -12 * cosl(0.3)}};
    Conditions given = {20, 10 + box_mass, gravity, 0.01, drag, 0, 0, 0};
    double worst_angle = 0;
    double worst_place = 0;
    for (int tick = 0; tick < MINUTE; tick++) {
        const double time = tick * TICK_SECONDS;
        const Input input = {.move = axis_from(0.7 * cos(0.6 * time) + 0.3 * sin(5 * time)),
                             .reel = axis_from(cos(0.9 * time) > 0 ? 0.5 : -0.5)};
        crane_step(&crane, input, &level);
        given.force = 150.0L * input.move / AXIS_MAX;
        given.wind = crane.wind;
        given.pay_out = crane.hoist_v;
        take_up(&exact, &given);
        for (int i = 0; i < STEPS; i++)
            exact = advance(exact, &given, 1.0L / TICK_HZ / STEPS);
        const Real theta = atan2l(exact.at[LOAD_X] - exact.at[TROLLEY], -exact.at[LOAD_Y]);
        worst_angle = fmax(worst_angle, fabs((double)(theta - crane.swing.theta)));
        worst_place = fmax(worst_place, fabs((double)(exact.at[TROLLEY] - crane.trolley_x)));
    }
    ck_assert(crane.wind != 0);
    ck_assert_double_lt(worst_angle, 1e-6);
    ck_assert_double_lt(worst_place, 1e-5);
}

START_TEST(a_minute_of_driving_and_hoisting_in_wind_matches_newtons_law)
{
    check_against_reference(9.81, 30, 0);
    check_against_reference(30, 30, 5);
    check_against_reference(9.81, 190, 0); /* the heaviest that this trolley may have */
}
END_TEST

START_TEST(undriven_it_keeps_its_momentum_and_energy)
{
    Level level = open_air(9.81);
    level_tune(&level, "damping", 0);
    Crane crane = swinging(0.6);
    crane.trolley_v = 1.5;
    const Crane start = crane;
    double fastest = 0;
    for (int tick = 0; tick < MINUTE; tick++) {
        crane_step(&crane, (Input){0}, &level);
        ck_assert_double_eq_tol(momentum(&crane, &level) / (60 * 1.5), 1, 1e-8);
        ck_assert_double_eq_tol(energy(&crane, &level) / energy(&start, &level), 1, 1e-8);
        fastest = fmax(fastest, crane.trolley_v);
    }
    ck_assert_double_gt(fastest, 5); /* the load did pull it */
}
END_TEST

START_TEST(the_hoist_the_damping_and_the_swings_stop_take_no_momentum)
{
    Level level = open_air(9.81);
    level_tune(&level, "swing_stop", 30);
    Crane crane = swinging(0.5);
    double widest = 0;
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        crane_step(&crane, (Input){.reel = -AXIS_MAX}, &level);
        widest = fmax(widest, fabs(crane.swing.theta));
        ck_assert_double_eq_tol(momentum(&crane, &level), 0, 1e-5);
    }
    ck_assert_double_eq_tol(widest, 30 * DEGREE, 1e-12);
}
END_TEST

START_TEST(the_motor_stops_pushing_at_top_speed)
{
    Level level = open_air(9.81);
    level_tune(&level, "trolley_speed", 3);
    level_tune(&level, "spreader_mass", 0.1);
    Crane crane = {.swing.length = 12};
    hold(&crane, (Input){.move = AXIS_MAX}, 10, &level);
    ck_assert_double_eq_tol(crane.trolley_v, 3, 0.05);
}
END_TEST

START_TEST(the_needed_force_gives_the_acceleration)
{
    const Level level = open_air(9.81);
    Crane crane = swinging(0.4);
    force_drive_step(&crane, force_drive_needed(&crane, 2, &level.tuning.crane), &level);
    ck_assert_double_eq_tol(crane.trolley_v / SUBSTEP_SECONDS, 2, 1e-3);
}
END_TEST

START_TEST(an_end_stop_halts_the_trolley_and_the_load_swings_on)
{
    Level level = open_air(9.81);
    level.task.boom.max_x = 1;
    level_tune(&level, "damping", 0);
    Crane crane = swinging(0);
    crane.trolley_v = 2;
    hold(&crane, (Input){0}, 0.55, &level);
    ck_assert_double_eq(crane.trolley_x, 1);
    ck_assert_double_eq(crane.trolley_v, 0);
    ck_assert_double_eq_tol(crane_load_velocity(&crane).x, 2, 0.01);
    hold(&crane, (Input){0}, 2, &level);
    ck_assert_double_eq(crane.trolley_x, 1);
    /* On its way back the load takes the trolley along: 40 t at 2 m/s. */
    hold(&crane, (Input){0}, 3, &level);
    ck_assert_double_eq_tol(momentum(&crane, &level), -80, 0.01);
}
END_TEST

START_TEST(a_resting_box_does_not_weigh_on_the_trolley)
{
    const Level level = forced_quay(9.81);
    Crane crane;
    crane_start(&crane, &level);
    hold(&crane, (Input){.reel = AXIS_MAX / 4}, 7, &level);
    ck_assert(crane.carrying && crane.resting);
    hold(&crane, (Input){.move = AXIS_MAX, .reel = AXIS_MAX}, 0.2, &level);
    ck_assert_double_eq_tol(crane.trolley_v, 150.0 / 20 * 0.2, 1e-9);
    ck_assert_double_eq_tol(crane_load(&crane, &level).x, 0, 1e-9);
}
END_TEST

START_TEST(a_box_held_by_a_wall_holds_the_trolley_back)
{
    Level level = forced_quay(9.81);
    level.task.boom.max_x = 100;
    level_tune(&level, "trolley_drag", 30);
    Crane crane = {.trolley_x = 41.4, .swing.length = 16, .carrying = true};
    hold(&crane, (Input){.move = AXIS_MAX}, 30, &level);
    ck_assert_uint_eq(crane.strikes, 1);
    /* Against the deckhouse, the motor balances the weight times tan(theta). */
    ck_assert_double_eq_tol(crane.swing.theta, -atan(150 / (40 * 9.81)), 2e-3);
}
END_TEST

START_TEST(at_the_limits_of_its_tuning_random_input_keeps_it_on_the_boom_and_above_ground)
{
    for (unsigned corner = 0; corner < 16; corner++) {
        Level level = forced_quay(corner & 1 ? 100 : 5);
        level_tune(&level, "trolley_force", corner & 2 ? 10000 : 10);
        level_tune(&level, "trolley_mass", corner & 4 ? 1000 : 4);
        level_tune(&level, "trolley_drag", corner & 8 ? 40 : 0);
        ck_assert_ptr_null(tuning_conflict(&level.tuning));
        Masher masher = masher_create(corner);
        Crane crane;
        crane_start(&crane, &level);
        crane.carrying = true;
        bool sound = true;
        for (int tick = 0; tick < MINUTE; tick++) {
            crane_step(&crane, masher_next(&masher), &level);
            sound &= crane.trolley_x >= -6 && crane.trolley_x <= 46 &&
                     fabs(crane.trolley_v) < 100 &&
                     crane_load(&crane, &level).y - crane_depth(&crane, &level) > -1e-6;
        }
        ck_assert_msg(sound, "corner %u", corner);
    }
}
END_TEST

START_TEST(what_it_cannot_model_is_a_conflict_only_when_it_is_on)
{
    Level level = forced_quay(9.81);
    ck_assert_ptr_null(tuning_conflict(&level.tuning));
    const char *const keys[] = {"box_mass", "trolley_drag", "hoist_accel"};
    const double values[] = {191, 201, 10};
    for (int i = 0; i < 3; i++) {
        level = forced_quay(9.81);
        level_tune(&level, keys[i], values[i]);
        ck_assert_ptr_nonnull(strstr(tuning_conflict(&level.tuning), keys[i]));
        level_tune(&level, "force_drive", 0);
        ck_assert_ptr_null(tuning_conflict(&level.tuning));
    }
}
END_TEST

RUN_TESTS("force_drive", a_minute_of_driving_and_hoisting_in_wind_matches_newtons_law,
          undriven_it_keeps_its_momentum_and_energy,
          the_hoist_the_damping_and_the_swings_stop_take_no_momentum,
          the_motor_stops_pushing_at_top_speed, the_needed_force_gives_the_acceleration,
          an_end_stop_halts_the_trolley_and_the_load_swings_on,
          a_resting_box_does_not_weigh_on_the_trolley, a_box_held_by_a_wall_holds_the_trolley_back,
          at_the_limits_of_its_tuning_random_input_keeps_it_on_the_boom_and_above_ground,
          what_it_cannot_model_is_a_conflict_only_when_it_is_on)
