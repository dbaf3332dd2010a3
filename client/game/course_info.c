#include "client/game/course_info.h"

#include "client/game/personal_bests.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <assert.h>

int course_info_list(CourseInfo cards[COURSE_INFOS_MAX])
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        assert(count < COURSE_INFOS_MAX);
        Course *course = catalogue_builtin(entry->name);
        CourseInfo *card = &cards[count++];
        *card = (CourseInfo){entry->name, .kit = entry->kit,
                             .workshop = catalogue_is_workshop(entry->name),
                             .in_rotation = entry->in_rotation};
        text_copy(card->title, sizeof card->title, course->title[0] ? course->title : entry->name);
        course_release(course);
    }
    return count;
}

void course_info_add_times(CourseInfo *card)
{
    Course *course = catalogue_builtin(card->name);
    card->par_ms = kept_routes_par(course);
    Replay best;
    if (personal_bests_load(&best, course->hash, &(Error){0}) && best.progress.finished)
        card->best_ms = best.progress.time_ms;
    replay_destroy(&best);
    course_release(course);
}
