#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static Route kept_route(const Course *course, Skill skill)
{
    Route route;
    ck_assert_msg(kept_routes_find(course, skill, &route),
                  "no %s route finishes %s: run shared/course/builtin/solve-routes",
                  skill_name(skill), course->name);
    return route;
}

static void retune(Course *course, const char *key, double value)
{
    Error error;
    ck_assert_msg(course_tune(course, key, value, &error) && course_finalize(course, &error), "%s",
                  error.text);
}

/* Whether `route` finishes `level` within twice its own time. */
static bool still_finishes(const Route *route, const Level *level)
{
    RunState end;
    input_track_play(&route->track, level, 2 * route->progress.ticks, &end);
    return end.progress.finished;
}

START_TEST(every_race_course_keeps_a_route_for_each_skill_in_order_of_speed)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (kit_game(entry->kit) != GAME_RACE || entry->seats > 1 ||
            !(entry->in_rotation || catalogue_is_workshop(entry->name)))
            continue;
        Course *course = catalogue_builtin(entry->name);
        uint32_t faster_ms = 0;
        for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
            Route route = kept_route(course, skill);
            ck_assert(still_finishes(&route, &course->level));
            ck_assert_uint_gt(route.progress.time_ms, faster_ms);
            ck_assert_double_lt(route.progress.time_ms, 1000 * course->level.tuning.time_limit);
            faster_ms = route.progress.time_ms;
            input_track_destroy(&route.track);
        }
        course_release(course);
    }
}
END_TEST

START_TEST(eight_race_courses_have_a_par_of_twenty_to_sixty_seconds)
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (kit_game(entry->kit) != GAME_RACE || entry->seats > 1 || !entry->in_rotation)
            continue;
        Course *course = catalogue_builtin(entry->name);
        Route route = kept_route(course, SKILL_ACE);
        count += route.progress.time_ms >= 20000 && route.progress.time_ms <= 60000;
        input_track_destroy(&route.track);
        course_release(course);
    }
    ck_assert_int_ge(count, 8);
}
END_TEST

static bool give_up(void *context, double share)
{
    (void)share;
    ++*(int *)context;
    return false;
}

START_TEST(a_kept_route_goes_by_hash_and_spares_the_search)
{
    Course *course = catalogue_builtin("drydock");
    text_copy(course->name, sizeof course->name, "renamed");
    int searches = 0;
    Route ace = kept_routes_best(course, give_up, &searches);
    Route fair = kept_routes_eased(course, &ace, SKILL_FAIR, give_up, &searches);
    ck_assert(ace.progress.finished && fair.progress.finished);
    ck_assert_int_eq(searches, 0);

    retune(course, "time_limit", 200);
    Route searched = kept_routes_best(course, give_up, &searches);
    ck_assert_int_gt(searches, 0);
    ck_assert(!searched.progress.finished);
    input_track_destroy(&ace.track);
    input_track_destroy(&fair.track);
    input_track_destroy(&searched.track);
    course_release(course);
}
END_TEST

static void assert_route_needs(const char *name, const char *key)
{
    Course *course = catalogue_builtin(name);
    Route route = kept_route(course, SKILL_ACE);
    retune(course, key, 0);
    ck_assert_msg(!still_finishes(&route, &course->level), "%s does without %s", name, key);
    input_track_destroy(&route.track);
    course_release(course);
}

START_TEST(the_dry_docks_route_needs_the_shotgun_and_the_walls)
{
    assert_route_needs("drydock", "shotgun");
    assert_route_needs("drydock", "wall_grip");
}
END_TEST

/* From the foot of the dry dock's rudder, with keys alone: crawl up, kick off, dash. */
static bool clears_the_dock_gate(const Course *course, uint32_t kick_tick, uint32_t dash_delay)
{
    Level level = course->level;
    const Bounds *gates = level.geometry.gates;
    level.geometry.start = vec_add(bounds_centre(gates[2]), (Vec2){6, -0.9});
    InputTrack track = {0};
    input_track_set(&track, 10, input_alone((Input){.buttons = BUTTON_JUMP}));
    input_track_set(&track, 20, input_alone((Input){.move = -AXIS_MAX, .buttons = BUTTON_CLIMB}));
    input_track_set(&track, kick_tick,
                    input_alone((Input){.move = AXIS_MAX, .buttons = BUTTON_JUMP}));
    input_track_set(&track, kick_tick + dash_delay,
                    input_alone((Input){.move = AXIS_MAX, .buttons = BUTTON_SHOOT}));
    RunState end;
    input_track_play(&track, &level, kick_tick + 140, &end);
    input_track_destroy(&track);
    return end.race.respawns == 0 && end.race.racers[0].body.pos.x > gates[3].min.x - 10;
}

START_TEST(the_dock_gate_forgives_loose_timing_but_takes_a_crawl_and_a_dash)
{
    static const char *const abilities[] = {"wall_crawl", "shotgun"};
    Course *course = catalogue_builtin("drydock");
    for (uint32_t kick = 88; kick <= 106; kick += 3)
        for (uint32_t delay = 30; delay <= 50; delay += 5)
            ck_assert_msg(clears_the_dock_gate(course, kick, delay), "%u, %u", kick, delay);
    course_release(course);

    for (size_t i = 0; i < 2; i++) {
        course = catalogue_builtin("drydock");
        retune(course, abilities[i], 0);
        for (uint32_t kick = 88; kick <= 106; kick += 3)
            ck_assert(!clears_the_dock_gate(course, kick, 40));
        course_release(course);
    }
}
END_TEST

START_TEST(the_ice_houses_route_needs_the_fan_and_wrapping)
{
    assert_route_needs("icehouse", "hook_solids");
    assert_route_needs("icehouse", "aim_fan");
    assert_route_needs("icehouse", "wrap");
}
END_TEST

/* Each kind in turn is put away, far beneath the course. */
START_TEST(the_regattas_route_needs_each_kind_of_prop)
{
    Course *course = catalogue_builtin("regatta");
    Route route = kept_route(course, SKILL_ACE);
    for (PropKind kind = 0; kind < PROP_KIND_COUNT; kind++) {
        Level level = course->level;
        PropLayout *layout = &level.layout;
        const uint8_t tie_count = layout->tie_count;
        layout->tie_count = 0;
        for (uint8_t i = 0; i < tie_count; i++) {
            const Tie tie = layout->ties[i];
            if (layout->props[tie.from].kind != kind &&
                (tie.to == NO_PROP || layout->props[tie.to].kind != kind))
                layout->ties[layout->tie_count++] = tie;
        }
        for (PropIndex i = 0; i < layout->prop_count; i++)
            if (layout->props[i].kind == kind)
                layout->props[i].pos.y -= 10000;
        ck_assert_msg(!still_finishes(&route, &level), "it does without props of kind %d", kind);
    }
    input_track_destroy(&route.track);
    course_release(course);
}
END_TEST

RUN_TESTS("kept_routes", every_race_course_keeps_a_route_for_each_skill_in_order_of_speed,
          eight_race_courses_have_a_par_of_twenty_to_sixty_seconds,
          a_kept_route_goes_by_hash_and_spares_the_search,
          the_dry_docks_route_needs_the_shotgun_and_the_walls,
          the_dock_gate_forgives_loose_timing_but_takes_a_crawl_and_a_dash,
          the_regattas_route_needs_each_kind_of_prop,
          the_ice_houses_route_needs_the_fan_and_wrapping)
