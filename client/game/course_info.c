#include "client/game/course_info.h"

#include "client/game/personal_bests.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <assert.h>

static bool is_listed(const CatalogueEntry *entry, CourseGroup group)
{
    return (entry->seats > 1 ? COURSES_TEAM : COURSES_SOLO) == group &&
           !catalogue_is_superseded(entry);
}

int course_info_list(CourseInfo infos[COURSE_INFOS_MAX], CourseGroup group)
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (!is_listed(entry, group))
            continue;
        assert(count < COURSE_INFOS_MAX);
        const Course *course = catalogue_course(entry);
        CourseInfo *info = &infos[count++];
        *info = (CourseInfo){entry->name,
                             .entry = entry,
                             .place = course->look.place,
                             .difficulty = course->look.difficulty,
                             .kit = entry->kit,
                             .seats = entry->seats,
                             .workshop = catalogue_is_workshop(entry->name),
                             .in_rotation = entry->in_rotation};
        text_copy(info->title, sizeof info->title, course->title[0] ? course->title : entry->name);
    }
    return count;
}

/* Rises through the menus' order: place by place from easy to hard, and then the cranes. */
static long rank_of(const CatalogueEntry *entry)
{
    const Look *look = &catalogue_course(entry)->look;
    const long group = kit_game(entry->kit) == GAME_CRANE ? PLACE_COUNT : (long)look->place;
    return (group * (DIFFICULTY_MAX + 1) + look->difficulty) * 2 * COURSE_INFOS_MAX +
           (entry - catalogue);
}

/* NULL if no course, workshops aside, ranks above `rank`. */
static const CatalogueEntry *first_above(long rank)
{
    const CatalogueEntry *found = NULL;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (entry->seats == 1 && !catalogue_is_workshop(entry->name) && rank_of(entry) > rank &&
            (!found || rank_of(entry) < rank_of(found)))
            found = entry;
    return found;
}

const CatalogueEntry *course_info_after(const CatalogueEntry *entry)
{
    if (!catalogue_is_workshop(entry->name)) {
        const CatalogueEntry *next = first_above(rank_of(entry));
        return next ? next : first_above(-1);
    }
    for (const CatalogueEntry *next = entry + 1; next->name; next++)
        if (is_listed(next, COURSES_SOLO) && catalogue_is_workshop(next->name))
            return next;
    return first_above(-1);
}

typedef struct {
    uint32_t par_ms, best_ms;
} CourseTimes;

typedef struct {
    CourseGroup group;
    CourseTimes times[COURSE_INFOS_MAX];
} TimesJob;

static void load_times(void *data)
{
    TimesJob *job = data;
    CourseTimes *times = job->times;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (!is_listed(entry, job->group))
            continue;
        const Course *course = catalogue_course(entry);
        times->par_ms = kept_routes_par(course);
        Replay best;
        if (personal_bests_load(&best, course->hash, &(Error){0}) && best.progress.finished)
            times->best_ms = best.progress.time_ms;
        replay_destroy(&best);
        times++;
    }
}

Job *course_info_load_times(CourseGroup group)
{
    static const JobKind kind = {load_times, .ordered = true};
    TimesJob *job = allocate(1, sizeof *job);
    job->group = group;
    return job_start(&kind, job);
}

void course_info_take_times(Job **job, CourseInfo infos[COURSE_INFOS_MAX])
{
    const TimesJob *done = job_result(*job);
    if (!done)
        return;
    for (int i = 0; i < COURSE_INFOS_MAX; i++) {
        infos[i].par_ms = done->times[i].par_ms;
        infos[i].best_ms = done->times[i].best_ms;
    }
    job_release(job);
}

const char *course_info_title(const Course *course)
{
    return course->title[0] ? course->title : course->name;
}
