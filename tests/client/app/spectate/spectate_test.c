#include "client/app/gfx/camera.h"
#include "client/app/spectate/spectator.h"
#include "client/game/time_gaps.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

enum { START = 600, SPEED = 20 };

static TimeGaps gaps;

/* Out along a wavy line for 10 s, and back 30 m higher. */
static Pose on_course(double seconds)
{
    const double out = clamp(seconds, 0, 10);
    const double climb = clamp(seconds - 10, 0, 1.5);
    const double back = max_real(seconds - 11.5, 0);
    return (Pose){.pos = {SPEED * (out - back), SPEED * climb + 3 * sin(2 * out)}};
}

/* Slot 0 leads; 1 and 2 go the same way 1.5 s and 4 s later. */
static Pose procession(int slot, double seconds)
{
    static const double delays[] = {0, 1.5, 4};
    return on_course(seconds - delays[slot]);
}

/* At 5 s the leader is put back to where it was at 3 s. */
static Pose with_a_fall(int slot, double seconds)
{
    if (slot > 0 || seconds < 5)
        return procession(slot, seconds);
    return (Pose){.pos = on_course(seconds - 2).pos, .teleports = 1};
}

static void watch(Pose (*pose)(int, double), double from, double until, Phase phase)
{
    Course *course = catalogue_builtin("girders");
    Scene scene = {.course = course, .rival_count = 3};
    for (int tick = (int)(from * TICK_HZ); tick <= (int)(until * TICK_HZ); tick++) {
        scene.tick = START + tick;
        for (uint16_t slot = 0; slot < 3; slot++)
            scene.rivals[slot] = (Rival){.who.slot = slot, .pose = pose(slot, tick * TICK_SECONDS)};
        time_gaps_record(&gaps, &scene, &(Round){.phase = phase, .heat_start = START});
    }
    course_release(course);
}

static double gap(uint16_t ahead, uint16_t behind)
{
    double seconds = 0;
    return time_gaps_between(&gaps, ahead, behind, &seconds) ? seconds : -1;
}

START_TEST(a_gap_is_the_delay_even_where_the_course_doubles_back)
{
    watch(procession, 0, 0, PHASE_WARMUP);
    for (int second = 5; second < 20; second++) {
        watch(procession, second == 5 ? 0 : second - 1, second, PHASE_HEAT);
        ck_assert_double_eq_tol(gap(0, 1), 1.5, 0.05);
        ck_assert_double_eq_tol(gap(0, 2), 4, 0.05);
        ck_assert_double_eq(gap(1, 0), -1);
    }
    watch(procession, 19, 20, PHASE_PODIUM);
    ck_assert_double_eq(gap(0, 1), -1);
}
END_TEST

START_TEST(a_late_spectator_knows_a_gap_only_once_both_have_passed_a_place)
{
    watch(procession, 0, 0, PHASE_WARMUP);
    watch(procession, 6, 7, PHASE_HEAT);
    ck_assert_double_eq(gap(0, 1), -1);
    watch(procession, 7, 8, PHASE_HEAT);
    ck_assert_double_eq_tol(gap(0, 1), 1.5, 0.05);
}
END_TEST

START_TEST(an_attempt_that_ended_in_a_respawn_does_not_count)
{
    watch(with_a_fall, 0, 0, PHASE_WARMUP);
    watch(with_a_fall, 0, 8, PHASE_HEAT);
    ck_assert_double_eq_tol(gap(0, 2), 4 - 2, 0.05);
}
END_TEST

START_TEST(neighbours_are_found_with_or_without_a_place_among_the_leaders)
{
    watch(procession, 0, 0, PHASE_WARMUP);
    watch(procession, 0, 8, PHASE_HEAT);
    Standings standings = {
        .ranked = 3, .leaders = {{.slot = 0}, {.slot = 1}, {.slot = 2}}, .followed.slot = 1};
    for (standings.count = 0; standings.count <= 3; standings.count++) {
        ck_assert_int_eq(time_gaps_neighbour(&gaps, &standings, -1).slot, 0);
        ck_assert_int_eq(time_gaps_neighbour(&gaps, &standings, 1).slot, 2);
        ck_assert_double_eq_tol(time_gaps_neighbour(&gaps, &standings, 1).seconds, 2.5, 0.05);
    }
}
END_TEST

START_TEST(the_leader_to_watch_is_the_first_still_racing)
{
    Standings standings = {.count = 3,
                           .leaders = {{7, .finished = true}, {8, .finished = true}, {.slot = 9}}};
    ck_assert_int_eq(spectator_leader(&standings, PHASE_HEAT, 0), 9);
    ck_assert_int_eq(spectator_leader(&standings, PHASE_OPEN, 0), 7);
    standings.leaders[2].finished = true;
    ck_assert_int_eq(spectator_leader(&standings, PHASE_HEAT, 7), 8);
}
END_TEST

START_TEST(zooming_holds_the_place_under_the_pointer_and_roaming_stays_on_the_course)
{
    const Bounds course = {{0, 0}, {200, 50}};
    const Vec2 window = {1280, 720};
    const Vec2 place = {110, 30};
    Camera camera = {.shown = {{100, 25}, {56, 40}}, .placed = true};
    const Transform before = camera_space(&camera, window);
    camera_zoom(&camera.shown, 2, place, course);
    const Transform after = camera_space(&camera, window);
    ck_assert_double_eq_tol(after.scale, 2 * before.scale, 1e-9);
    ck_assert_double_lt(
        vec_distance(transform_to_pixels(before, place), transform_to_pixels(after, place)), 1e-6);
    camera_pan(&camera.shown, (Vec2){1000, -1000}, course);
    ck_assert_double_eq(vec_distance(camera.shown.centre, (Vec2){200, 0}), 0);
}
END_TEST

RUN_TESTS("spectate", a_gap_is_the_delay_even_where_the_course_doubles_back,
          a_late_spectator_knows_a_gap_only_once_both_have_passed_a_place,
          an_attempt_that_ended_in_a_respawn_does_not_count,
          neighbours_are_found_with_or_without_a_place_among_the_leaders,
          the_leader_to_watch_is_the_first_still_racing,
          zooming_holds_the_place_under_the_pointer_and_roaming_stays_on_the_course)
