#include "client/app/hud/hint.h"
#include "client/game/crane_hint.h"
#include "shared/bot/autopilot.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

#include <string.h>

static const char *expect(const char *hint, const char *text, Action key, bool spaced)
{
    HintPiece piece;
    const char *rest = hint_piece(hint, &piece);
    ck_assert_str_eq(piece.text, text);
    ck_assert(piece.key == key && piece.spaced == spaced);
    return rest;
}

START_TEST(an_actions_name_in_braces_is_a_key_and_all_else_is_text)
{
    const char *rest = expect("Hold ({Hook}) {fly} {jump", "Hold", ACTION_NONE, true);
    rest = expect(rest, "(", ACTION_NONE, false);
    rest = expect(rest, "{Hook}", ACTION_HOOK, false);
    rest = expect(rest, ")", ACTION_NONE, true);
    rest = expect(rest, "{fly}", ACTION_NONE, true);
    ck_assert_str_eq(expect(rest, "{jump", ACTION_NONE, false), "");
}
END_TEST

static void assert_teaches(const char *name, const Action *actions)
{
    Course *course = catalogue_builtin(name);
    bool named[ACTION_COUNT] = {0};
    for (size_t i = 0; i < course->hints.placed_count; i++) {
        for (const char *rest = course->hints.placed[i].text; *rest;) {
            HintPiece piece;
            rest = hint_piece(rest, &piece);
            ck_assert_msg(piece.key != ACTION_NONE || piece.text[0] != '{', "%s", piece.text);
            named[piece.key] = true;
        }
    }
    for (; *actions != ACTION_NONE; actions++)
        ck_assert_msg(named[*actions], "%s leaves out action %d", name, *actions);
    course_release(course);
}

#define BASICS ACTION_LEFT, ACTION_RIGHT, ACTION_JUMP, ACTION_HOOK, ACTION_REEL_IN, ACTION_REEL_OUT

START_TEST(each_workshop_names_every_key_of_its_kit)
{
    assert_teaches("workshop-classic", (Action[]){BASICS, ACTION_TIE, ACTION_NONE});
    assert_teaches("workshop-tendril", (Action[]){BASICS, ACTION_SHOOT, ACTION_CLIMB, ACTION_NONE});
    assert_teaches("workshop-tongue", (Action[]){BASICS, ACTION_NONE});
    assert_teaches("workshop-swing", (Action[]){BASICS, ACTION_TIE, ACTION_NONE});
    assert_teaches("workshop-dash", (Action[]){ACTION_SHOOT, ACTION_CLIMB, ACTION_NONE});
}
END_TEST

START_TEST(only_ones_own_unfinished_run_gets_hints)
{
    Course *course = catalogue_builtin("workshop-classic");
    Scene scene = {.course = course, .has_focus = true};
    game_start(&scene.focus, &course->level);
    ck_assert_str_eq(hint_for(&scene), "");
    scene.focus_is_own = true;
    ck_assert_ptr_nonnull(strstr(hint_for(&scene), "Run"));
    scene.focus.progress.finished = true;
    ck_assert_str_eq(hint_for(&scene), "");
    course_release(course);
}
END_TEST

START_TEST(the_cranes_hints_follow_the_work)
{
    Course *course = catalogue_builtin("workshop-crane");
    const Level *level = &course->level;
    Crane crane;
    crane_start(&crane, level);
    Autopilot autopilot = {.skill = SKILL_NOVICE};
    uint32_t first_at[CUE_COUNT] = {0};
    for (uint32_t tick = 1; tick < 600 * TICK_HZ && !crane.progress.finished; tick++) {
        const Cue cue = crane_hint_for(&crane, level);
        first_at[cue] = first_at[cue] ? first_at[cue] : tick;
        crane_step(&crane, autopilot_next(&autopilot, &crane, level), level);
    }
    static const Cue order[] = {CUE_LATCH, CUE_HOIST, CUE_TRAVEL, CUE_LOWER, CUE_RETURN, CUE_WIND};
    ck_assert_uint_gt(first_at[CUE_LATCH], 0);
    for (size_t i = 1; i < sizeof order / sizeof *order; i++)
        ck_assert_uint_gt(first_at[order[i]], first_at[order[i - 1]]);

    crane_start(&crane, level);
    crane.swing.theta = 0.4;
    ck_assert_int_eq(crane_hint_for(&crane, level), CUE_STEADY);
    for (Cue cue = 0; cue < CUE_COUNT; cue++)
        ck_assert_str_ne(course->hints.cued[cue], "");
    course_release(course);
}
END_TEST

RUN_TESTS("hint", an_actions_name_in_braces_is_a_key_and_all_else_is_text,
          each_workshop_names_every_key_of_its_kit, only_ones_own_unfinished_run_gets_hints,
          the_cranes_hints_follow_the_work)
