#include "client/game/rival_teams.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static Scene scene;

/* The rivals in view have the slots 10 to 13. */
static void link_on(const char *name, Standing team)
{
    Course *course = catalogue_builtin(name);
    scene = (Scene){.course = course, .rival_count = 4};
    for (int i = 0; i < scene.rival_count; i++)
        scene.rivals[i].who.slot = (uint16_t)(10 + i);
    rival_teams_link(&scene, &(Standings){.count = 1, .leaders = {team}});
    course_release(course);
}

static void assert_partners(int a, int b, int c, int d)
{
    const int wanted[] = {a, b, c, d};
    for (int i = 0; i < scene.rival_count; i++)
        ck_assert_int_eq(scene.rivals[i].partner, wanted[i]);
}

START_TEST(the_rope_runs_from_seat_to_seat)
{
    link_on("lock-keepers", (Standing){.slot = 12, .partners = {2, {10, 13}}});
    assert_partners(4, 0, 1, 0);
}
END_TEST

START_TEST(it_skips_no_seat_that_is_empty_or_out_of_view)
{
    link_on("lock-keepers", (Standing){.slot = 12, .partners = {1, {13}}});
    assert_partners(0, 0, 0, 0);
    link_on("lock-keepers", (Standing){.slot = 12, .partners = {2, {99, 13}}});
    assert_partners(0, 0, 0, 0);
}
END_TEST

START_TEST(a_crane_for_two_has_none)
{
    link_on("quay-duo", (Standing){.slot = 12, .partners = {1, {13}}});
    assert_partners(0, 0, 0, 0);
}
END_TEST

RUN_TESTS("rival_teams", the_rope_runs_from_seat_to_seat,
          it_skips_no_seat_that_is_empty_or_out_of_view, a_crane_for_two_has_none)
