#include "shared/base/memory.h"
#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

enum { ROOM = 4096 };

START_TEST(values_are_little_endian_ieee_and_leb128)
{
    const uint8_t golden[] = {0, 0, 0, 0, 0, 0, 0xf8, 0xbf, 0xac, 0x02, 1};
    double real = -1.5;
    uint32_t count = 300;
    bool flag = true;
    uint8_t bytes[sizeof golden];
    StateStream walks[] = {stream_writer(bytes, sizeof bytes),
                           stream_reader(golden, sizeof golden)};
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        stream_real(&walks[i], &real);
        stream_count(&walks[i], &count, 300);
        stream_bool(&walks[i], &flag);
        ck_assert(!walks[i].failed && walks[i].used == sizeof golden);
        ck_assert(real == -1.5 && count == 300 && flag);
        real = count = flag = 0;
    }
    ck_assert_mem_eq(bytes, golden, sizeof golden);
}
END_TEST

static bool reads_as_count(const char *bytes, size_t size, uint32_t max)
{
    StateStream reader = stream_reader((const uint8_t *)bytes, size);
    uint32_t count = 0;
    stream_count(&reader, &count, max);
    return !reader.failed;
}

START_TEST(a_count_that_is_padded_cut_or_too_large_is_refused)
{
    ck_assert(reads_as_count("\xff\xff\xff\xff\x0f", 5, UINT32_MAX));
    ck_assert(!reads_as_count("\x80\x80\x80\x80\x10", 5, UINT32_MAX));
    ck_assert(!reads_as_count("\x80\x80\x80\x80\x80\x01", 6, UINT32_MAX));
    ck_assert(!reads_as_count("\x81\x00", 2, UINT32_MAX));
    ck_assert(!reads_as_count("\x81", 1, UINT32_MAX));
    ck_assert(!reads_as_count("\x05", 1, 4));
}
END_TEST

START_TEST(a_wild_real_is_refused_and_what_follows_reads_as_zero)
{
    double wild[] = {NAN, INFINITY, -INFINITY, 1.1e10};
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        uint8_t bytes[16];
        StateStream writer = stream_writer(bytes, sizeof bytes);
        Vec2 value = {wild[i], 7};
        stream_vec(&writer, &value);
        StateStream reader = stream_reader(bytes, sizeof bytes);
        stream_vec(&reader, &value);
        ck_assert(reader.failed && value.x == 0 && value.y == 0);
    }
}
END_TEST

static RunState in_mid_swing(const Level *level)
{
    RunState state;
    game_start(&state, level);
    Masher masher = masher_create(3);
    while (state.race.racers[0].swept == 0)
        game_step(&state, input_alone(masher_next(&masher)), level);
    return state;
}

START_TEST(only_one_whole_state_is_saved_or_loaded)
{
    Level level = yard_create(KIT_CLASSIC, 1);
    const RunState state = in_mid_swing(&level);
    uint8_t bytes[ROOM] = {0};
    const size_t size = game_save(&state, &level, false, bytes, ROOM);
    ck_assert_uint_eq(game_save(&state, &level, false, NULL, ROOM), size);
    ck_assert_uint_eq(game_save(&state, &level, false, bytes, size - 1), 0);
    ck_assert_uint_eq(game_save(&state, &level, false, bytes, size), size);
    for (size_t given = 0; given <= size + 1; given++) {
        RunState loaded;
        game_start(&loaded, &level);
        const uint64_t expected = game_hash(given == size ? &state : &loaded, &level);
        ck_assert_int_eq(game_load(&loaded, &level, false, bytes, given), given == size);
        ck_assert_uint_eq(game_hash(&loaded, &level), expected);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(any_flipped_bit_is_refused_or_changes_the_hash_of_a_state_that_can_be_stepped)
{
    Level level = yard_create(KIT_CLASSIC, 1);
    const RunState state = in_mid_swing(&level);
    uint8_t bytes[ROOM];
    const size_t size = game_save(&state, &level, false, bytes, ROOM);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        RunState loaded;
        if (game_load(&loaded, &level, false, bytes, size)) {
            ck_assert_uint_ne(game_hash(&loaded, &level), game_hash(&state, &level));
            race_hold(&loaded.race, (Input){.buttons = BUTTON_GRAPPLE}, 3, &level);
            ck_assert_double_finite(game_distance_left(&loaded, &level));
        }
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_coarse_state_is_smaller_and_good_enough_to_draw)
{
    Level level = yard_create(KIT_CLASSIC, 1);
    const RunState state = in_mid_swing(&level);
    uint8_t bytes[ROOM];
    const size_t size = game_save(&state, &level, true, bytes, ROOM);
    ck_assert_uint_lt(size, game_save(&state, &level, false, NULL, ROOM));
    RunState loaded;
    ck_assert(game_load(&loaded, &level, true, bytes, size));
    ASSERT_NEAR(loaded.race.racers[0].body.pos, state.race.racers[0].body.pos, 1e-5);
    ASSERT_NEAR(loaded.race.racers[0].body.anchor, state.race.racers[0].body.anchor, 1e-5);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("state_stream", values_are_little_endian_ieee_and_leb128,
          a_count_that_is_padded_cut_or_too_large_is_refused,
          a_wild_real_is_refused_and_what_follows_reads_as_zero,
          only_one_whole_state_is_saved_or_loaded,
          any_flipped_bit_is_refused_or_changes_the_hash_of_a_state_that_can_be_stepped,
          a_coarse_state_is_smaller_and_good_enough_to_draw)
