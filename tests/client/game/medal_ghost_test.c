#include "client/game/course_info.h"
#include "client/game/medal_ghost.h"
#include "shared/bot/kept_routes.h"
#include "tests/support/suite.h"

START_TEST(a_medals_ghost_finishes_in_the_medals_time)
{
    Course *course = catalogue_builtin("ropeway");
    const uint32_t par_ms = kept_routes_par(course);
    for (Medal medal = MEDAL_BRONZE; medal <= MEDAL_ACE; medal++) {
        const MedalGhost made = medal_ghost_create(course, medal);
        ck_assert_ptr_nonnull(made.ghost);
        ck_assert(made.pace > 0.75 && made.pace <= 1);
        ck_assert_double_eq_tol(ghost_time(made.ghost) / made.pace, medal_time(medal, par_ms), 1);
        ghost_destroy(made.ghost);
    }
    course_release(course);
}
END_TEST

START_TEST(the_first_workshop_leads_through_every_listed_course)
{
    CourseInfo infos[COURSE_INFOS_MAX];
    const int count = course_info_list(infos, COURSES_SOLO);
    const CourseInfo *first = infos;
    while (!first->workshop)
        first++;
    bool seen[2 * COURSE_INFOS_MAX] = {0};
    bool racing = false;
    const CatalogueEntry *entry = first->entry;
    for (int i = 0; i < count; i++, entry = course_info_after(entry)) {
        ck_assert(!seen[entry - catalogue] && !catalogue_is_superseded(entry));
        ck_assert(!racing || !catalogue_is_workshop(entry->name));
        seen[entry - catalogue] = true;
        racing = !catalogue_is_workshop(entry->name);
    }
    ck_assert(seen[entry - catalogue] && !catalogue_is_workshop(entry->name));
}
END_TEST

RUN_TESTS("medal ghosts and the next course", a_medals_ghost_finishes_in_the_medals_time,
          the_first_workshop_leads_through_every_listed_course)
