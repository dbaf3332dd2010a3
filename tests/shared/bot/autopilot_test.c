#include "shared/bot/autopilot.h"
#include "shared/bot/coach.h"
#include "shared/bot/pilot.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/crane/instruments.h"
#include "tests/support/suite.h"

static uint32_t clean_time(const Level *level, Skill skill)
{
    Autopilot autopilot = {.skill = skill};
    Crane crane;
    crane_start(&crane, level);
    while (!crane.progress.finished && crane.progress.ticks < 900 * TICK_HZ)
        crane_step(&crane, autopilot_next(&autopilot, &crane, level), level);
    ck_assert_msg(crane.progress.finished && crane.scuffs + crane.strikes == 0,
                  "wind %g, seed %g, skill %d: %u boxes, %u scuffs, %u strikes",
                  level->tuning.crane.wind, level->tuning.crane.wind_seed, skill,
                  crane.progress.stage, crane.scuffs, crane.strikes);
    return crane.progress.time_ms;
}

START_TEST(every_level_is_loaded_cleanly_in_many_winds_and_at_every_skill)
{
    int levels = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (kit_game(entry->kit) != GAME_CRANE || entry->seats > 1)
            continue;
        Course *course = catalogue_builtin(entry->name);
        uint32_t better = 0;
        for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++) {
            const uint32_t time_ms = clean_time(&course->level, skill);
            ck_assert_msg(time_ms > better, "%s, %s", entry->name, skill_name(skill));
            better = time_ms;
        }
        for (int seed = 0; seed < (course->level.task.drawn ? 3 : 100); seed++) {
            course->level.tuning.crane.wind_seed = seed;
            clean_time(&course->level, SKILL_ACE);
        }
        course_release(course);
        levels++;
    }
    ck_assert_int_ge(levels, 3);
}
END_TEST

/* The trolley's limits alone allow 70 s. */
START_TEST(the_ace_loads_the_quay_within_a_hundred_seconds)
{
    Course *quay = catalogue_builtin("quay");
    ck_assert_uint_le(clean_time(&quay->level, SKILL_ACE), 100000);
    course_release(quay);
}
END_TEST

START_TEST(following_the_coach_calms_a_swing)
{
    const Level level = level_for_kit(KIT_CRANE, RULESET_1);
    Crane crane = {.trolley_x = 18, .swing = {25 * DEGREE, 0, 10}, .carrying = true};
    while (instruments_read(&crane, &level).amplitude > 5 * DEGREE) {
        const Input input = {.move = (int8_t)(coach_advice(&crane, &level).push * AXIS_MAX)};
        crane_step(&crane, input, &level);
        ck_assert_uint_lt(crane.progress.ticks, 15 * TICK_HZ);
    }
}
END_TEST

RUN_TESTS("autopilot", every_level_is_loaded_cleanly_in_many_winds_and_at_every_skill,
          the_ace_loads_the_quay_within_a_hundred_seconds, following_the_coach_calms_a_swing)
