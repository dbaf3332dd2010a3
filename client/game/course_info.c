#include "client/game/course_info.h"

#include "client/game/personal_bests.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <assert.h>

static CourseGroup group_of(const CatalogueEntry *entry)
{
    return entry->seats > 1 ? COURSES_TEAM : COURSES_SOLO;
}

int course_info_list(CourseInfo infos[COURSE_INFOS_MAX], CourseGroup group)
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (group_of(entry) != group)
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
        if (group_of(entry) != job->group)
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
