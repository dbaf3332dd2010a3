/* A team's events, as a player hears them whose partner's inputs arrive late. */
#include "client/game/game_events.h"
#include "shared/base/memory.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

typedef struct {
    uint32_t from_tick;
    Input input;
} Change;

/* Each seat's changes are in order, and those left out are all zero. */
typedef struct {
    Change seats[2][8];
    uint32_t ticks;
} Script;

typedef struct {
    int counts[2][GAME_EVENT_COUNT];
    int predicted_down; /* ticks at which the partner was shown so */
} Heard;

static const Input idle, brace = {.buttons = BUTTON_CLIMB}, right = {.move = AXIS_MAX},
                         left = {.move = -AXIS_MAX}, jump = {.buttons = BUTTON_JUMP},
                         hang = {.buttons = BUTTON_GRAPPLE},
                         haul = {.reel = -AXIS_MAX, .buttons = BUTTON_CLIMB};
static const uint32_t delays[] = {0, 3, 9, 15};

static Input input_at(const Script *script, int seat, uint32_t tick)
{
    Input input = idle;
    for (size_t i = 0; i < COUNT_OF(script->seats[seat]); i++) {
        const Change *change = &script->seats[seat][i];
        if (change->from_tick > 0 && change->from_tick <= tick)
            input = change->input;
    }
    return input;
}

/* Steps to `tick`, repeating the partner's input of `known` where a later one is needed. */
static RunState predict(RunState state, const Script *script, const Level *level, uint32_t known,
                        uint32_t tick)
{
    for (uint32_t at = state.progress.ticks; at < tick; at++)
        game_step(
            &state,
            (RunInput){{input_at(script, 0, at), input_at(script, 1, at < known ? at : known)}},
            level);
    return state;
}

/* Every tick rolls back by `delay`, and what that moves goes into the fading offsets. */
static Heard play_late(const Level *level, const Script *script, uint32_t delay)
{
    const Course course = {.level = *level};
    Scene scene = {.course = &course, .has_focus = true};
    game_start(&scene.focus, level);
    RunState confirmed = scene.focus;
    EventDetector detector = {0};
    Heard heard = {0};
    for (uint32_t tick = 0; tick < script->ticks; tick++) {
        const uint32_t known = tick > delay ? tick - delay : 0;
        confirmed = predict(confirmed, script, level, known, known);
        const RunState corrected = predict(confirmed, script, level, known, tick);
        for (int seat = 0; seat < 2; seat++)
            scene.focus_offsets[seat] = vec_scale(
                vec_sub(scene_racer_pos(&scene, seat), corrected.race.racers[seat].body.pos), 0.85);
        scene.focus = predict(corrected, script, level, known, tick + 1);
        heard.predicted_down += scene.focus.race.racers[1].down;
        for (int frame = 0; frame < 2; frame++) {
            const GameEvents events = event_detector_update(&detector, &scene);
            for (int i = 0; i < events.count; i++)
                heard.counts[events.items[i].seat][events.items[i].kind]++;
        }
    }
    return heard;
}

static Level pair_level(Sketch *sketch, Vec2 start)
{
    Level level = sketch_finish(sketch, KIT_CLASSIC, start);
    level_tune(&level, "seats", 2);
    return level;
}

START_TEST(a_partners_jump_hook_and_brace_are_heard_once_however_late)
{
    Sketch *sketch = sketch_with_floor();
    sketch_anchor(sketch, (Vec2){3, 6});
    Level level = pair_level(sketch, (Vec2){0, 0.5});
    const Script script = {{[1] = {{30, jump}, {60, idle}, {150, hang}, {200, idle}, {300, brace}}},
                           360};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        const Heard heard = play_late(&level, &script, delays[i]);
        const int expected[2][GAME_EVENT_COUNT] = {[1] = {[GAME_EVENT_JUMP] = 1,
                                                          [GAME_EVENT_LANDING] = 1,
                                                          [GAME_EVENT_HOOK] = 1,
                                                          [GAME_EVENT_RELEASE] = 1,
                                                          [GAME_EVENT_BRACE] = 1}};
        for (int seat = 0; seat < 2; seat++)
            for (int kind = 0; kind < GAME_EVENT_COUNT; kind++)
                ck_assert_msg(heard.counts[seat][kind] == expected[seat][kind],
                              "seat %d had event %d %d times", seat, kind,
                              heard.counts[seat][kind]);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_fall_and_its_rescue_are_heard_once_however_late)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-50, -20}, {0, 0}});
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{0, -20}, {50, -3}});
    Level level = pair_level(sketch, (Vec2){-2.5, 0.5});
    const Script script = {{{{10, brace}, {240, haul}}, {{30, right}, {48, idle}}}, 420};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        const Heard heard = play_late(&level, &script, delays[i]);
        ck_assert_int_eq(heard.counts[0][GAME_EVENT_BRACE], 1);
        ck_assert_int_eq(heard.counts[0][GAME_EVENT_TAUT], 1);
        ck_assert_int_eq(heard.counts[1][GAME_EVENT_DOWN], 1);
        ck_assert_int_eq(heard.counts[1][GAME_EVENT_RESCUE], 1);
        ck_assert_int_eq(heard.counts[0][GAME_EVENT_FALL], 0);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_fall_that_a_correction_takes_back_is_no_rescue)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{6, 0}, {50, 3}});
    Level level = pair_level(sketch, (Vec2){0, 0.5});
    const Script script = {{[1] = {{30, right}, {48, left}, {56, idle}}}, 120};
    ck_assert_int_eq(play_late(&level, &script, 0).predicted_down, 0);
    const Heard heard = play_late(&level, &script, 15);
    ck_assert_int_gt(heard.predicted_down, 0);
    ck_assert_int_eq(heard.counts[1][GAME_EVENT_RESCUE], 0);
    level_destroy(&level);
}
END_TEST

/* The later the partner's move arrives, the farther in the past the finish lies. */
START_TEST(the_first_through_and_the_finish_are_heard_once_however_late)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_FINISH, (Bounds){{0.7, 0}, {0.8, 3}});
    Level level = pair_level(sketch, (Vec2){0, 0.5});
    const Script script = {{{{10, right}, {14, left}, {24, idle}}, {{90, left}}}, 150};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        const Heard heard = play_late(&level, &script, delays[i]);
        ck_assert_int_eq(heard.counts[0][GAME_EVENT_THROUGH], 1);
        ck_assert_int_eq(heard.counts[1][GAME_EVENT_THROUGH], 0);
        ck_assert_int_eq(heard.counts[0][GAME_EVENT_FINISH], 1);
    }
    level_destroy(&level);
}
END_TEST

RUN_TESTS("team_events", a_partners_jump_hook_and_brace_are_heard_once_however_late,
          a_fall_and_its_rescue_are_heard_once_however_late,
          a_fall_that_a_correction_takes_back_is_no_rescue,
          the_first_through_and_the_finish_are_heard_once_however_late)
