#include "shared/bot/bot_plan.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static RunState play(BotPlan *plan, const Route *route, const Level *level)
{
    RunState state;
    game_start(&state, level);
    while (!state.progress.finished && state.progress.ticks < 3 * route->progress.ticks)
        game_step(&state, input_alone(bot_plan_next(plan, route, &state, level)), level);
    return state;
}

START_TEST(after_a_slip_the_route_still_finishes_every_race)
{
    int slips = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (kit_game(entry->kit) != GAME_RACE || entry->seats > 1 || !entry->in_rotation)
            continue;
        const Course *course = catalogue_course(entry);
        if (course->level.moving.count > 0)
            continue;
        BotPlan plan = {0};
        for (uint64_t seed = 0; seed < 100 && plan.slip_at == 0; seed++)
            plan = bot_plan_draw(&course->level, BOTS_EXPERT, SKILL_ACE,
                                 (uint64_t)(entry - catalogue) * 100 + seed);
        Route route;
        ck_assert(kept_routes_find(course, plan.skill, &route));
        const RunState end = play(&plan, &route, &course->level);
        ck_assert_msg(end.progress.finished, "%s is not finished", entry->name);
        ck_assert_uint_eq(end.progress.ticks, plan.restart + route.progress.ticks);
        slips += plan.slip_at > 0 && end.race.respawns > 0;
        input_track_destroy(&route.track);
    }
    ck_assert_int_ge(slips, 16);
}
END_TEST

START_TEST(a_slip_ends_before_it_passes_a_checkpoint)
{
    Course *course = catalogue_builtin("ropeway");
    Route route;
    ck_assert(kept_routes_find(course, SKILL_ACE, &route));
    BotPlan plan = {SKILL_ACE, .slip_at = route.progress.ticks, .restart = route.progress.ticks};
    ck_assert(play(&plan, &route, &course->level).progress.finished);
    ck_assert_uint_lt(plan.restart, route.progress.ticks);
    input_track_destroy(&route.track);
    course_release(course);
}
END_TEST

START_TEST(among_moving_parts_bots_on_one_route_finish_at_different_times)
{
    enum { RUNS = 6 };
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        const Course *course = catalogue_course(entry);
        if (entry->seats > 1 || course->level.moving.count == 0)
            continue;
        Route route;
        ck_assert(kept_routes_find(course, SKILL_NOVICE, &route));
        uint32_t least_ms = UINT32_MAX, most_ms = 0;
        for (uint64_t seed = 0; seed < RUNS; seed++) {
            BotPlan plan = bot_plan_draw(&course->level, BOTS_EASY, SKILL_NOVICE, seed);
            const Progress end = play(&plan, &route, &course->level).progress;
            ck_assert_msg(end.finished, "%s is not finished", entry->name);
            least_ms = end.time_ms < least_ms ? end.time_ms : least_ms;
            most_ms = end.time_ms > most_ms ? end.time_ms : most_ms;
        }
        ck_assert_msg(least_ms < most_ms, "%s is always run alike", entry->name);
        input_track_destroy(&route.track);
    }
}
END_TEST

RUN_TESTS("bot plan", among_moving_parts_bots_on_one_route_finish_at_different_times,
          after_a_slip_the_route_still_finishes_every_race,
          a_slip_ends_before_it_passes_a_checkpoint)
