#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

#include <stdio.h>

/* Records go by these hashes, and medals by these times. */
static const struct {
    const char *name, *hash;
    uint32_t par_ms;
} races[] = {
    {"leg-up", "ce70281cc8b12675f2310ec301a4d35b", 32525},
    {"belay", "4c5a726be3ed253e7189f972907fd978", 37983},
    {"leapfrog", "ec092ce8233a20c124719a0bdb064c73", 52375},
    {"slingshot", "eced704c9d40673bca97e2b41931011f", 37246},
    {"lock-keepers", "d42d1942376b88c28bcbbf1be1990f3d", 33650},
    {"human-chain", "d9aa95743e7a76b828ef5f30efccd323", 59283},
};

static Route kept_route(const Course *course)
{
    Route route;
    ck_assert_msg(kept_routes_find(course, SKILL_ACE, &route), "no kept route finishes %s",
                  course->name);
    return route;
}

START_TEST(each_team_race_keeps_its_hash_and_a_clean_route_that_sets_its_par)
{
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        Course *course = catalogue_builtin(races[i].name);
        char hash[COURSE_HASH_TEXT_SIZE];
        ck_assert_str_eq(course_hash_text(hash, course->hash), races[i].hash);
        Route route = kept_route(course);
        RunState end;
        input_track_play(&route.track, &course->level, route.progress.ticks, &end);
        ck_assert_uint_eq(end.race.respawns, 0);
        ck_assert_int_eq(input_track_seats(&route.track), level_seats(&course->level));
        ck_assert_uint_eq(end.progress.time_ms, races[i].par_ms);
        ck_assert(races[i].par_ms >= 20000 && races[i].par_ms <= 60000);
        ck_assert_uint_ge(course->level.geometry.checkpoint_count, 3);
        input_track_destroy(&route.track);
        course_release(course);
    }
}
END_TEST

START_TEST(there_are_races_for_two_three_and_four)
{
    size_t counts[SEATS_MAX + 1] = {0};
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        counts[entry->seats] += entry->in_rotation && kit_game(entry->kit) == GAME_RACE;
    ck_assert(counts[2] >= 4 && counts[3] >= 1 && counts[4] >= 1);
    ck_assert_uint_eq(counts[2] + counts[3] + counts[4], COUNT_OF(races));
}
END_TEST

START_TEST(a_slower_team_finishes_later)
{
    Course *course = catalogue_builtin("leapfrog");
    Route ace = kept_route(course);
    Route fair = kept_routes_eased(course, &ace, SKILL_FAIR, NULL, NULL);
    ck_assert(fair.progress.finished);
    ck_assert_uint_gt(fair.progress.time_ms, ace.progress.time_ms);
    input_track_destroy(&ace.track);
    input_track_destroy(&fair.track);
    course_release(course);
}
END_TEST

START_TEST(the_crane_for_two_has_the_autopilots_route_with_a_lever_for_each_seat)
{
    Course *duo = catalogue_builtin("quay-duo"), *alone = catalogue_builtin("quay");
    char hash[COURSE_HASH_TEXT_SIZE];
    ck_assert_str_eq(course_hash_text(hash, duo->hash), "bbc8221dbb023fd4a4d76aa5c8b589d9");
    Route route = kept_routes_best(duo, NULL, NULL);
    for (size_t i = 0; i < route.track.count; i++) {
        const Input *seats = route.track.changes[i].input.seats;
        ck_assert(seats[0].reel == 0 && seats[1].move == 0);
    }
    RunState end;
    input_track_play(&route.track, &duo->level, route.progress.ticks, &end);
    ck_assert(end.progress.finished);
    ck_assert_uint_eq(end.progress.time_ms, kept_routes_par(alone));
    input_track_destroy(&route.track);
    course_release(duo);
    course_release(alone);
}
END_TEST

/* The solver asks a few times for each state that it tries. */
typedef struct {
    double share;
    int asks_since_progress;
} Patience;

enum { ASKS_WITHOUT_PROGRESS_MAX = 6000 };

static bool while_it_gains(void *context, double share)
{
    Patience *patience = context;
    if (share > patience->share)
        *patience = (Patience){share, 0};
    return share == 0 || ++patience->asks_since_progress < ASKS_WITHOUT_PROGRESS_MAX;
}

static bool is_solved_alone(const char *name)
{
    Course *course = catalogue_builtin(name);
    Level level = course->level;
    level_tune(&level, "seats", 1);
    Route route = solver_solve(&level, while_it_gains, &(Patience){0});
    input_track_destroy(&route.track);
    course_release(course);
    return route.progress.finished;
}

START_TEST(the_solver_finds_no_way_for_a_lone_racer)
{
    ck_assert(is_solved_alone("girders"));
    for (size_t i = 0; i < COUNT_OF(races); i++)
        ck_assert_msg(!is_solved_alone(races[i].name), "one can finish %s", races[i].name);
}
END_TEST

static void assert_it_takes_two(Sketch *sketch)
{
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0.5});
    for (int seats = 1; seats <= 2; seats++) {
        level_tune(&level, "seats", seats);
        Route route = solver_solve(&level, seats == 1 ? while_it_gains : NULL, &(Patience){0});
        RunState end;
        input_track_play(&route.track, &level, route.progress.ticks, &end);
        ck_assert_int_eq(end.progress.finished, seats == 2);
        input_track_destroy(&route.track);
    }
    level_destroy(&level);
}

START_TEST(the_search_gets_two_up_a_wall_that_is_too_high_for_one)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-10, -1}, {5, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{5, -1}, {20, 4.1}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{12, 4.1}, {13, 8}});
    assert_it_takes_two(sketch);
}
END_TEST

START_TEST(the_search_takes_two_through_a_hazard_one_at_a_time)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-10, -1}, {15, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{5, 4}, {15, 5}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{14, 0}, {15, 4}});
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{5, 0}, {5.2, 4}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{12, 0}, {13, 4}});
    assert_it_takes_two(sketch);
}
END_TEST

/* The pier's top is y = 0, and its edge x = -8. */
static const Vec2 anchor = {0, 5.2};

typedef struct {
    uint32_t pump_ticks;       /* before the swing that counts */
    double release_x;          /* of the one who swings */
    double reel_from, reel_to; /* it reels in between these, on the way out */
} Timing;

/* The last seat leaps to the anchor. Seat 0, who may be the same racer, pumps the swing. */
static RunInput swing(const Race *race, int seats, Timing timing)
{
    const Racer *holder = &race->racers[seats - 1];
    const Grappler *swinger = &race->racers[0].body;
    RunInput input = {0};
    Input *hold = &input.seats[seats - 1];
    if (!holder->body.attached) {
        const bool at_edge = holder->body.pos.x > -8.8;
        *hold = (Input){.move = AXIS_MAX, .buttons = at_edge ? BUTTON_JUMP | BUTTON_GRAPPLE : 0};
        return input;
    }
    hold->buttons = BUTTON_GRAPPLE;
    const bool outward = swinger->vel.x > -0.5;
    const bool reels = swinger->pos.x > timing.reel_from && swinger->pos.x < timing.reel_to;
    input.seats[0].move = outward ? AXIS_MAX : -AXIS_MAX;
    input.seats[0].reel = (int8_t)(!outward ? AXIS_MAX : reels ? -AXIS_MAX : 0);
    return input;
}

/* How far beyond the anchor anybody gets, while still high enough to land on such a pier. */
static double flight(const Level *level, Timing timing)
{
    const int seats = level_seats(level);
    Race race;
    race_start(&race, level);
    const Grappler *swinger = &race.racers[0].body;
    while (race.progress.ticks < timing.pump_ticks + 2 * TICK_HZ &&
           !(race.progress.ticks > timing.pump_ticks && swinger->vel.x > 0 &&
             swinger->pos.x > timing.release_x))
        race_step(&race, swing(&race, seats, timing), level);
    double farthest = 0;
    for (int tick = 0; tick < 100; tick++) {
        race_step(&race, (RunInput){{{.move = AXIS_MAX}, {.move = AXIS_MAX}}}, level);
        for (int seat = 0; seat < seats; seat++)
            if (race.racers[seat].body.pos.y > RACER_RADIUS)
                farthest = max_real(farthest, race.racers[seat].body.pos.x - anchor.x);
    }
    return farthest;
}

/* Of the same number of timings for one as for two, over the whole reach of each. */
static double best_flight(const Level *level)
{
    const double reach =
        level->tuning.grappler.max_rope + level->tuning.team_rope * (level_seats(level) - 1);
    double best = 0;
    for (uint32_t pump = 30; pump <= 270; pump += 80)
        for (int release = 0; release < 12; release++)
            for (int from = -6; from <= 2; from += 4)
                best = max_real(
                    best, flight(level, (Timing){pump, reach * release / 12, from, from + 6}));
    return best;
}

START_TEST(two_who_time_it_sling_one_farther_than_one_can_fly)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-30, -1}, {-8, 0}});
    sketch_box(sketch, ROLE_SLICK, (Bounds){{-14, 5.5}, {4, 6}});
    sketch_anchor(sketch, anchor);
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){-12, 0.5});
    Course *course = catalogue_builtin("slingshot");
    level.tuning = course->level.tuning;
    const double two = best_flight(&level);
    level_tune(&level, "seats", 1);
    const double one = best_flight(&level);
    printf("past the anchor: one flies %.1f m, and two sling one %.1f m\n", one, two);
    ck_assert_double_gt(one, 12);
    ck_assert_double_gt(two, one + 2);
    course_release(course);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("team courses", each_team_race_keeps_its_hash_and_a_clean_route_that_sets_its_par,
          there_are_races_for_two_three_and_four, a_slower_team_finishes_later,
          the_crane_for_two_has_the_autopilots_route_with_a_lever_for_each_seat,
          the_solver_finds_no_way_for_a_lone_racer,
          the_search_gets_two_up_a_wall_that_is_too_high_for_one,
          the_search_takes_two_through_a_hazard_one_at_a_time,
          two_who_time_it_sling_one_farther_than_one_can_fly)
