#include "shared/base/memory.h"
#include "shared/bot/solver.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/ticks.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

enum { HOOK = BUTTON_GRAPPLE, SLOPPY_TICKS = 6, SEARCH_STEPS = 150000, START = -1 };

typedef struct {
    uint32_t ticks;
    int move, reel;
    uint8_t buttons;
} Hold;

/* A lesson as its hint tells it, on keys alone: run some metres past its checkpoint, make the
 * holds, and run on. */
typedef struct {
    const char *course;
    int gate; /* or START */
    double run_up;
    Hold holds[5];
} Lesson;

static const Lesson lessons[] = {
    {"workshop-classic", 0, 12, {{75, 1, 0, HOOK}}},
    {"workshop-classic", 0, 4, {{125, 1, 0, HOOK}}}, /* the key is down long before the edge */
    {"workshop-classic", 1, 12, {{130, 0, -1, HOOK}, {20, 1, 0, HOOK}}},
    {"workshop-classic", 2, 12, {{75, 1, 0, HOOK}, {15, 1, 0, 0}, {70, 1, 0, HOOK}}},
    {"workshop-classic", 3, 12, {{75, 1, 0, HOOK}}},
    {"workshop-tendril", 0, 12, {{75, 1, 0, HOOK}}},
    {"workshop-tendril", 1, 9, {{20, 0, 0, 0}, {130, 0, -1, HOOK}, {20, 1, 0, HOOK}}},
    {"workshop-tendril", 2, 21.5, {{28, 1, 0, BUTTON_JUMP}, {5, 1, 0, BUTTON_SHOOT}}},
    {"workshop-tendril", 3, 12, {{30, 1, 0, HOOK}, {15, 1, 0, HOOK | BUTTON_SHOOT}}},
    {"workshop-tendril", 4, 11, {{10, 1, 0, BUTTON_JUMP}, {70, 1, 0, BUTTON_CLIMB}}},
    {"workshop-tendril",
     5,
     13,
     {{20, 0, 0, 0}, {15, 0, 0, BUTTON_JUMP}, {50, -1, 0, BUTTON_CLIMB}, {10, 1, 0, BUTTON_JUMP}}},
    {"workshop-tongue", 0, 12, {{65, 1, 0, HOOK}}},
    {"workshop-tongue", 1, 9, {{20, 0, 0, 0}, {130, 0, -1, HOOK}, {20, 1, 0, HOOK}}},
    {"workshop-tongue", 2, 12, {{50, 1, 0, HOOK}, {15, 1, 0, 0}, {65, 1, 0, HOOK}}},
    {"workshop-tongue", 3, 12, {{65, 1, 0, HOOK}}},
    {"workshop-tongue", 4, 12, {{55, 1, 0, HOOK}, {25, 1, 0, 0}, {60, 1, 0, HOOK}}},
    {"workshop-swing", 0, 12, {{75, 1, 0, HOOK}}},
    {"workshop-swing", 1, 12, {{130, 0, -1, HOOK}, {20, 1, 0, HOOK}}},
    {"workshop-swing", 2, 12, {{75, 1, 0, HOOK}, {15, 1, 0, 0}, {70, 1, 0, HOOK}}},
    {"workshop-swing", 3, 12, {{75, 1, 0, HOOK}}},
    {"workshop-dash", START, 26.5, {{28, 1, 0, BUTTON_JUMP}, {5, 1, 0, BUTTON_SHOOT}}},
    {"workshop-dash", 0, 12, {{30, 1, 0, HOOK}, {15, 1, 0, HOOK | BUTTON_SHOOT}}},
    {"workshop-dash", 1, 11, {{10, 1, 0, BUTTON_JUMP}, {70, 1, 0, BUTTON_CLIMB}}},
    {"workshop-dash",
     2,
     13,
     {{20, 0, 0, 0}, {15, 0, 0, BUTTON_JUMP}, {50, -1, 0, BUTTON_CLIMB}, {10, 1, 0, BUTTON_JUMP}}},
    {"workshop-wrap", START, 17, {{65, 1, 0, HOOK}}},
    {"workshop-wrap", 0, 12, {{55, 1, 0, HOOK}, {25, 1, 0, 0}, {60, 1, 0, HOOK}}},
};

/* At the lesson's checkpoint, having run `metres` on. */
static Race run_up(const Level *level, int gate, double metres)
{
    Race race;
    race_start(&race, level);
    Vec2 *pos = &race.racers[0].body.pos;
    if (gate != START) {
        const Bounds line = level->geometry.gates[gate];
        *pos = (Vec2){bounds_centre(line).x, line.min.y + RACER_RADIUS};
        race.progress.stage = (uint32_t)gate;
    }
    const double end = pos->x + metres;
    for (int tick = 0; tick < 5 * TICK_HZ && pos->x < end; tick++)
        race_step(&race, input_alone((Input){.move = AXIS_MAX}), level);
    return race;
}

/* The first `count` holds are made, and the longest of all lasts `slip` ticks more. */
static bool passes(const Level *level, const Lesson *lesson, size_t count, int slip)
{
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(lesson->holds); i++)
        longest = lesson->holds[i].ticks > lesson->holds[longest].ticks ? i : longest;
    Race race = run_up(level, lesson->gate, lesson->run_up);
    for (size_t i = 0; i < count; i++) {
        const Hold *hold = &lesson->holds[i];
        const Input input = {
            .move = axis_from(hold->move), .reel = axis_from(hold->reel), .buttons = hold->buttons};
        race_hold(&race, input, (uint32_t)((int)hold->ticks + (i == longest ? slip : 0)), level);
    }
    race_hold(&race, (Input){.move = AXIS_MAX}, 5 * TICK_HZ, level);
    return race.progress.finished || (int)race.progress.stage > lesson->gate + 1;
}

START_TEST(a_lesson_takes_its_move_and_forgives_loose_timing)
{
    for (const Lesson *lesson = lessons; lesson < lessons + COUNT_OF(lessons); lesson++) {
        Course *course = catalogue_builtin(lesson->course);
        ck_assert_msg(!passes(&course->level, lesson, 0, 0), "%s %d can be walked", lesson->course,
                      lesson->gate);
        for (int slip = -SLOPPY_TICKS; slip <= SLOPPY_TICKS; slip++)
            ck_assert_msg(passes(&course->level, lesson, COUNT_OF(lesson->holds), slip),
                          "%s %d fails %d ticks off", lesson->course, lesson->gate, slip);
        course_release(course);
    }
}
END_TEST

/* Whether the solver gets from a checkpoint to the next by running and jumping alone. */
static bool can_be_run_past(const Level *level, int gate)
{
    RunState from = {.race = run_up(level, gate, 1)};
    from.progress = (Progress){.stage = (uint32_t)(gate + 1)};
    const SearchScope scope = {&from, from.progress.stage + 1, HOOK | BUTTON_SHOOT | BUTTON_CLIMB};
    Route route = solver_search(level, scope, SEARCH_STEPS, NULL, NULL);
    input_track_destroy(&route.track);
    return search_scope_is_covered(scope, route.progress);
}

START_TEST(running_and_jumping_pass_only_the_lesson_that_teaches_them)
{
    for (const Lesson *lesson = lessons; lesson < lessons + COUNT_OF(lessons); lesson++) {
        Course *course = catalogue_builtin(lesson->course);
        if (!catalogue_is_superseded(catalogue_find(course)))
            ck_assert_msg(!can_be_run_past(&course->level, lesson->gate), "%s %d can be run past",
                          lesson->course, lesson->gate);
        course_release(course);
    }
    Course *first = catalogue_builtin("workshop-swing");
    ck_assert(can_be_run_past(&first->level, START));
    course_release(first);
}
END_TEST

START_TEST(the_loose_balloon_can_be_tied_to_the_floor)
{
    Course *course = catalogue_builtin("workshop-classic");
    const Level *level = &course->level;
    Race race = run_up(level, 6, 12);
    race_hold(&race, (Input){0}, TICK_HZ, level);
    race_hold(&race, (Input){.buttons = HOOK}, TICK_HZ, level);
    race_hold(&race, (Input){.buttons = HOOK | BUTTON_TIE}, 1, level);
    ck_assert_uint_eq(race.props.tie_count, level->layout.tie_count + 1);
    course_release(course);
}
END_TEST

START_TEST(a_plain_swing_wraps_round_the_fender)
{
    Course *course = catalogue_builtin("workshop-tongue");
    Race race = run_up(&course->level, 3, 12);
    race_hold(&race, (Input){.move = AXIS_MAX, .buttons = HOOK}, TICK_HZ, &course->level);
    ck_assert_uint_gt(race.racers[0].rope.wrap_count, 0);
    course_release(course);
}
END_TEST

static void assert_harmless(const Course *course)
{
    const Level *level = &course->level;
    if (kit_game(level->kit) == GAME_CRANE) {
        ck_assert_double_eq(level->tuning.crane.strike_penalty, 0);
        ck_assert_double_eq(level->tuning.crane.scuff_penalty, 0);
        return;
    }
    const Geometry *geometry = &level->geometry;
    ck_assert(!geometry_next(geometry, 1 << ROLE_HAZARD, geometry->bounds, &(uint32_t){0}));
    for (int x = 1; x < geometry->bounds.max.x - geometry->bounds.min.x; x++) {
        const Vec2 bed = vec_add(geometry->bounds.min, (Vec2){x, 1});
        ck_assert_msg(!geometry_is_clear(geometry, ROLES_BLOCKING, bed, 0.1), "%s has a hole at %d",
                      course->name, x);
    }
}

START_TEST(each_kit_has_one_harmless_workshop_outside_the_rotation)
{
    int counts[KIT_COUNT] = {0};
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (!catalogue_is_workshop(entry->name) || entry->seats > 1)
            continue;
        counts[entry->kit] += !catalogue_is_superseded(entry);
        ck_assert(!entry->in_rotation);
        Course *course = catalogue_builtin(entry->name);
        assert_harmless(course);
        course_release(course);
    }
    for (Kit kit = 0; kit < KIT_COUNT; kit++)
        ck_assert_int_eq(counts[kit], 1);
    ck_assert(!catalogue_is_workshop("workshop-of-my-own.tmj"));
}
END_TEST

RUN_TESTS("workshops", a_lesson_takes_its_move_and_forgives_loose_timing,
          running_and_jumping_pass_only_the_lesson_that_teaches_them,
          the_loose_balloon_can_be_tied_to_the_floor, a_plain_swing_wraps_round_the_fender,
          each_kit_has_one_harmless_workshop_outside_the_rotation)
