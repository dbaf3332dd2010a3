#include "shared/store/result_list.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static void add(ResultList *cup, const char *name, uint32_t heat, uint32_t place, uint32_t points)
{
    StoredResult result = {.id = (int64_t)cup->count + 1,
                           .player_count = 1,
                           .heat = heat,
                           .entrants = 1,
                           .cup_place = place,
                           .cup_points = points};
    text_copy(result.players[0].name, NAME_SIZE, name);
    result_list_add(cup, &result);
}

START_TEST(a_leader_who_left_has_no_place_and_the_knocked_out_follow_the_finalists)
{
    ResultList cup = {0};
    add(&cup, "gone", 1, 1, 30);
    add(&cup, "Ann", 1, 2, 8);
    add(&cup, "Bo", 1, 2, 8);
    add(&cup, "Cy", 1, 4, 2);
    add(&cup, "Di", 1, 4, 2);
    add(&cup, "Ed", 1, 6, 1);
    add(&cup, "Bo", 2, 1, 18);
    add(&cup, "Ann", 2, 2, 16);
    const CupStandings standings = cup_standings(&cup);
    const char *const names[] = {"gone", "Bo", "Ann", "Cy", "Di", "Ed"};
    const uint32_t places[] = {0, 1, 2, 3, 3, 5};
    ck_assert_uint_eq(standings.count, COUNT_OF(names));
    for (size_t i = 0; i < standings.count; i++) {
        ck_assert_str_eq(standings.rows[i].last->players[0].name, names[i]);
        ck_assert_uint_eq(standings.rows[i].place, places[i]);
    }
    ck_assert_uint_eq(cup_standing_heat(&standings.rows[1], 1)->cup_points, 8);
    ck_assert_ptr_null(cup_standing_heat(&standings.rows[0], 2));
    free(standings.rows);
    result_list_clear(&cup);
}
END_TEST

RUN_TESTS("result_list", a_leader_who_left_has_no_place_and_the_knocked_out_follow_the_finalists)
