/* What every solo race since the first release must bear out. kept_routes_test.c has the routes of
 * the four skills, and `hawser-cli course check --prove` makes the long searches. */
#include "shared/base/memory.h"
#include "shared/bot/featured_move.h"
#include "shared/bot/jitter.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

#include <string.h>

enum { SHORT_SEARCH_STEPS = 30000 };

static bool is_held_to_proofs(const CatalogueEntry *entry)
{
    static const char *const first_release[] = {"girders",   "ropeway",  "bridge",
                                                "regatta",   "icehouse", "drydock",
                                                "smugglers", "wreck",    "lighthouse"};
    for (size_t i = 0; i < COUNT_OF(first_release); i++)
        if (strcmp(entry->name, first_release[i]) == 0)
            return false;
    return kit_game(entry->kit) == GAME_RACE && entry->seats == 1 && entry->in_rotation;
}

static void each_route(Skill skill, void (*check)(const Course *course, const Route *route))
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (!is_held_to_proofs(entry))
            continue;
        Course *course = catalogue_builtin(entry->name);
        Route route;
        ck_assert_msg(kept_routes_find(course, skill, &route), "no %s route finishes %s",
                      skill_name(skill), course->name);
        check(course, &route);
        input_track_destroy(&route.track);
        course_release(course);
    }
}

static void check_jitter(const Course *course, const Route *novice)
{
    ck_assert_msg(course->look.difficulty > 0, "%s states no difficulty", course->name);
    const double survival = jitter_trial(&course->level, novice).corrected;
    ck_assert_msg(survival >= jitter_survival_needed(course->look.difficulty),
                  "%s survives only %.2f", course->name, survival);
}

START_TEST(a_novices_route_survives_jitter_as_often_as_its_difficulty_needs)
{
    each_route(SKILL_NOVICE, check_jitter);
}
END_TEST

static void check_featured_move(const Course *course, const Route *ace)
{
    const char *move = course->look.featured;
    Route attempt;
    Error error;
    ck_assert_msg(featured_move_search_without(&course->level, move, SHORT_SEARCH_STEPS, NULL, NULL,
                                               &attempt, &error),
                  "%s: %s", course->name, error.text);
    ck_assert_msg(!attempt.progress.finished &&
                      !featured_move_is_spared_by(&course->level, move, ace),
                  "%s can be finished without %s", course->name, move);
    input_track_destroy(&attempt.track);
}

START_TEST(neither_the_ace_nor_a_short_search_finishes_without_the_featured_move)
{
    each_route(SKILL_ACE, check_featured_move);
}
END_TEST

static void check_ties(const Course *course, const Route *route)
{
    if (!featured_move_makes_puzzle(course->look.featured))
        return;
    RunState end;
    input_track_play(&route->track, &course->level, route->progress.ticks, &end);
    ck_assert_msg(end.race.props.tie_count > course->level.layout.tie_count, "%s", course->name);
}

START_TEST(a_puzzles_route_leaves_ties_behind)
{
    each_route(SKILL_ACE, check_ties);
}
END_TEST

RUN_TESTS("campaign", a_novices_route_survives_jitter_as_often_as_its_difficulty_needs,
          a_puzzles_route_leaves_ties_behind,
          neither_the_ace_nor_a_short_search_finishes_without_the_featured_move)
