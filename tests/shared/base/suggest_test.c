#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "tests/support/suite.h"

static const char *const keys[] = {"volume", "max-clients", "run_speed"};

START_TEST(case_and_the_kind_of_gap_do_not_count)
{
    size_t index = 0;
    ck_assert(suggest_find("Max_Clients", keys, COUNT_OF(keys), "key", &index, &(Error){0}));
    ck_assert_uint_eq(index, 1);
    ck_assert(suggest_matches("Run Speed", "run_speed"));
    ck_assert(!suggest_matches("runspeed", "run_speed"));
}
END_TEST

START_TEST(a_near_miss_is_suggested_and_a_far_one_gets_the_list)
{
    size_t index = 0;
    Error error;
    ck_assert(!suggest_find("volme", keys, COUNT_OF(keys), "key", &index, &error));
    ck_assert_str_eq(error.text, "there is no key \"volme\": did you mean \"volume\"?");
    ck_assert(!suggest_find("x", keys, COUNT_OF(keys), "key", &index, &error));
    ck_assert_str_eq(error.text,
                     "there is no key \"x\": choose from volume, max-clients, run_speed");
}
END_TEST

START_TEST(a_short_word_is_near_only_its_plural)
{
    ck_assert(suggest_is_near("balls", "ball"));
    ck_assert(!suggest_is_near("wall", "ball"));
    ck_assert(suggest_is_near("soild", "solid"));
}
END_TEST

RUN_TESTS("suggest", case_and_the_kind_of_gap_do_not_count,
          a_near_miss_is_suggested_and_a_far_one_gets_the_list,
          a_short_word_is_near_only_its_plural)
