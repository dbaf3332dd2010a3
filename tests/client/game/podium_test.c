#include "client/game/missed_checkpoint.h"
#include "client/game/podium.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

START_TEST(only_finishers_stand_on_the_podium_and_a_tie_leaves_none_off)
{
    Standings standings = {.count = 5, .leaders = {{0, 1}, {1, 2}, {2, 3}, {3, 3}, {4, 5}}};
    static const int steps[] = {1, 2, 3, 4, 4};
    ck_assert_int_eq(podium_step_count(&standings), 0);
    for (int i = 0; i < standings.count; i++) {
        standings.leaders[i].finished = true;
        ck_assert_int_eq(podium_step_count(&standings), steps[i]);
    }
}
END_TEST

START_TEST(all_who_have_the_most_points_lead_the_cup)
{
    Standings standings = {.count = 3,
                           .leaders = {{4, .points = 18}, {5, .points = 16}, {6, .points = 18}},
                           .followed = {7, .points = 18},
                           .cup_leader = 6,
                           .cup_points = 18};
    uint16_t slots[LEADERS_MAX + 2];
    ck_assert_int_eq(podium_cup_leaders(&standings, slots), 3);
    ck_assert(slots[0] == 6 && slots[1] == 4 && slots[2] == 7);
    standings.followed = standings.leaders[0];
    ck_assert_int_eq(podium_cup_leaders(&standings, slots), 2);
    standings.cup_leader = NO_SLOT;
    ck_assert_int_eq(podium_cup_leaders(&standings, slots), 0);
}
END_TEST

START_TEST(the_finish_card_gives_the_place_in_the_heat_and_none_for_practice)
{
    const Round round = {.entrant = true, .heat_start = 500};
    Standings standings = {.followed = {.place = 1}};
    ck_assert_uint_eq(podium_own_place(&round, &standings, 500), 0);
    standings.followed = (Standing){.place = 2, .finished = true};
    ck_assert_uint_eq(podium_own_place(&round, &standings, 500), 2);
    ck_assert_uint_eq(podium_own_place(&round, &standings, 100), 0);
}
END_TEST

START_TEST(the_dropped_are_known_by_the_table_or_by_the_own_row)
{
    const CupTable cup = {.count = 2,
                          .rows = {{.slot = 3}, {.slot = 4, .out_in = 2}},
                          .own = {.slot = 9, .out_in = 1}};
    ck_assert(podium_is_out(&cup, 4) && podium_is_out(&cup, 9));
    ck_assert(!podium_is_out(&cup, 3) && !podium_is_out(&cup, 5));
}
END_TEST

START_TEST(places_are_written_as_in_english)
{
    static const struct {
        uint32_t place;
        const char *text;
    } cases[] = {{1, "1st"},   {2, "2nd"},   {3, "3rd"},    {4, "4th"},
                 {11, "11th"}, {22, "22nd"}, {113, "113th"}};
    char text[ORDINAL_SIZE];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_str_eq(podium_ordinal(text, cases[i].place), cases[i].text);
}
END_TEST

/* A floor with one checkpoint at x = 10, and a finish line. */
static Level straight(double checkpoint_height, double finish_x)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-5, -1}, {500, 0}});
    sketch_checkpoint(sketch, 1, (Bounds){{10, checkpoint_height}, {11, checkpoint_height + 3}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{finish_x, 0}, {finish_x, 3}});
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 1});
}

/* Runs right for 20 s, at two frames a second. Returns the frames that name the checkpoint. */
static int frames_with_a_notice(Level level)
{
    RunState state;
    game_start(&state, &level);
    MissedCheckpoint missed = {0};
    int frames = 0;
    for (int frame = 1; frame <= 40; frame++) {
        for (int i = 0; i < TICK_HZ / 2; i++)
            game_step(&state, input_alone((Input){.move = AXIS_MAX}), &level);
        frames += missed_checkpoint_update(&missed, &state, 0, &level, frame / 2.0) == 1;
    }
    level_destroy(&level);
    return frames;
}

START_TEST(crossing_the_finish_with_a_checkpoint_missed_says_so_for_five_seconds)
{
    const int frames = frames_with_a_notice(straight(20, 30));
    ck_assert(frames == 10 || frames == 11);
    ck_assert_int_eq(frames_with_a_notice(straight(0, 30)), 0);
}
END_TEST

START_TEST(setting_out_over_a_laps_finish_is_no_miss)
{
    ck_assert_int_eq(frames_with_a_notice(straight(20, 2)), 0);
}
END_TEST

RUN_TESTS("podium", only_finishers_stand_on_the_podium_and_a_tie_leaves_none_off,
          all_who_have_the_most_points_lead_the_cup,
          the_finish_card_gives_the_place_in_the_heat_and_none_for_practice,
          the_dropped_are_known_by_the_table_or_by_the_own_row, places_are_written_as_in_english,
          crossing_the_finish_with_a_checkpoint_missed_says_so_for_five_seconds,
          setting_out_over_a_laps_finish_is_no_miss)
