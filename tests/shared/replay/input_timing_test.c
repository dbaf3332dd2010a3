#include "shared/replay/input_timing.h"
#include "tests/support/imitation.h"
#include "tests/support/suite.h"

/* `count` changes of the move axis and the rope, a tenth to half a second apart. */
static InputTrack some_run(int count, Random *random)
{
    InputTrack track = {0};
    Input input = {.move = AXIS_MAX};
    input_track_set(&track, 0, input_alone(input));
    for (uint32_t tick = 30; count-- > 0; tick += 6 + random_below(random, 25)) {
        if (random_below(random, 2))
            input.buttons ^= BUTTON_GRAPPLE;
        else
            input.move = (int8_t)-input.move;
        input_track_set(&track, tick, input_alone(input));
    }
    return track;
}

/* Takes `run` over. */
static bool copies(InputTrack run, const InputTrack *source)
{
    InputTiming a = input_timing_create(&run, 0), b = input_timing_create(source, 0);
    const bool copy = input_timing_is_copy(&a, &b);
    ck_assert(input_timing_is_copy(&b, &a) == copy);
    input_timing_destroy(&a);
    input_timing_destroy(&b);
    input_track_destroy(&run);
    return copy;
}

START_TEST(a_copy_is_found_when_shifted_padded_or_lightly_changed)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        InputTrack source = some_run(80, &random);
        ck_assert(copies(input_track_copy(&source), &source));
        ck_assert(copies(imitation_shifted(&source, 0, 1000), &source));
        ck_assert(copies(imitation_shifted(&source, source.changes[40].tick, 77), &source));
        ck_assert(copies(imitation_padded(&source, &random), &source));
        ck_assert(copies(imitation_trembling(&source, 3, &random), &source));
        ck_assert(copies(imitation_jittered(&source, 20, 2, &random), &source));
        ck_assert(copies(imitation_jittered(&source, 100, 1, &random), &source));
        input_track_destroy(&source);
    }
}
END_TEST

START_TEST(a_person_on_the_same_line_is_no_copy)
{
    Random random = {1};
    for (int trial = 0; trial < 600; trial++) {
        InputTrack line = some_run(12 + trial % 100, &random);
        const Hand hand = {30 + 25 * (trial % 3), 0.5 * (trial % 2), 1};
        ck_assert(!copies(imitation_by_hand(&line, hand, &random), &line));
        input_track_destroy(&line);
    }
}
END_TEST

START_TEST(too_few_changes_are_never_a_copy)
{
    for (int count = 0; count <= TIMING_CHANGES_MIN; count++) {
        InputTrack source = some_run(count, &(Random){1});
        ck_assert(copies(input_track_copy(&source), &source) == (count == TIMING_CHANGES_MIN));
        input_track_destroy(&source);
    }
}
END_TEST

START_TEST(a_shared_opening_is_no_copy)
{
    InputTrack source = some_run(80, &(Random){1}), other = some_run(80, &(Random){2});
    InputTrack run = input_track_copy(&source);
    for (size_t i = 25; i < other.count; i++)
        input_track_set(&run, other.changes[i].tick, other.changes[i].input);
    ck_assert(!copies(run, &source));
    input_track_destroy(&source);
    input_track_destroy(&other);
}
END_TEST

START_TEST(keys_that_change_in_every_tick_match_nothing)
{
    InputTrack source = some_run(80, &(Random){1}), turbo = {0};
    for (uint32_t tick = 0; tick < TIMING_TICKS_MAX + 100; tick++)
        input_track_set(&turbo, tick,
                        input_alone(tick % 2 ? (Input){.move = AXIS_MAX, .buttons = BUTTON_GRAPPLE}
                                             : (Input){.move = -AXIS_MAX}));
    ck_assert(!copies(turbo, &source));
    input_track_destroy(&source);
}
END_TEST

RUN_TESTS("input timing", a_copy_is_found_when_shifted_padded_or_lightly_changed,
          a_person_on_the_same_line_is_no_copy, too_few_changes_are_never_a_copy,
          a_shared_opening_is_no_copy, keys_that_change_in_every_tick_match_nothing)
