#include "client/view/records/course_card.h"

#include "client/view/records/bests.h"
#include "shared/courses/catalogue.h"
#include "shared/courses/routes.h"

#include <assert.h>

int course_cards(CourseCard cards[CARDS_MAX])
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        assert(count < CARDS_MAX);
        Course *course = catalogue_builtin(entry->name);
        CourseCard *card = &cards[count++];
        *card = (CourseCard){entry->name, .kit = entry->kit,
                             .workshop = catalogue_is_workshop(entry->name),
                             .in_rotation = entry->in_rotation};
        text_copy(card->title, sizeof card->title, course->title[0] ? course->title : entry->name);
        course_destroy(course);
    }
    return count;
}

void course_card_add_times(CourseCard *card)
{
    Course *course = catalogue_builtin(card->name);
    card->par_ms = routes_known_par(course);
    Replay best;
    if (bests_load(&best, course->hash, &(Error){0}) && best.progress.finished)
        card->best_ms = best.progress.time_ms;
    replay_destroy(&best);
    course_destroy(course);
}
