#include "client/game/course_info.h"

#include "client/game/personal_bests.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <assert.h>

int course_info_list(CourseInfo infos[COURSE_INFOS_MAX])
{
    int count = 0;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (entry->seats > 1)
            continue;
        assert(count < COURSE_INFOS_MAX);
        Course *course = catalogue_builtin(entry->name);
        CourseInfo *info = &infos[count++];
        *info = (CourseInfo){entry->name, .kit = entry->kit,
                             .workshop = catalogue_is_workshop(entry->name),
                             .in_rotation = entry->in_rotation};
        text_copy(info->title, sizeof info->title, course->title[0] ? course->title : entry->name);
        course_release(course);
    }
    return count;
}

typedef struct {
    uint32_t par_ms, best_ms;
} CourseTimes;

static void load_times(void *data)
{
    CourseTimes *times = data;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (entry->seats > 1)
            continue;
        Course *course = catalogue_builtin(entry->name);
        times->par_ms = kept_routes_par(course);
        Replay best;
        if (personal_bests_load(&best, course->hash, &(Error){0}) && best.progress.finished)
            times->best_ms = best.progress.time_ms;
        replay_destroy(&best);
        course_release(course);
        times++;
    }
}

Job *course_info_load_times(void)
{
    static const JobKind kind = {load_times, .ordered = true};
    return job_start(&kind, allocate(COURSE_INFOS_MAX, sizeof(CourseTimes)));
}

void course_info_take_times(Job **job, CourseInfo infos[COURSE_INFOS_MAX])
{
    const CourseTimes *times = job_result(*job);
    if (!times)
        return;
    for (int i = 0; i < COURSE_INFOS_MAX; i++) {
        infos[i].par_ms = times[i].par_ms;
        infos[i].best_ms = times[i].best_ms;
    }
    job_release(job);
}
