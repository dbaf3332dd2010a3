#include "server/room/hosted_course.h"

#include "protocol/codec/hints_codec.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/level_writer.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>

static const double search_seconds = 60;

typedef struct {
    const atomic_bool *stop;
    double deadline;
} Patience;

HostedCourse *hosted_course_create(Course *course)
{
    HostedCourse *hosted = allocate(1, sizeof *hosted);
    hosted->course = course;
    Bytes level;
    level.data = level_bytes_write(&course->level, &level.size);
    hosted->downloads[DOWNLOAD_COURSE] = shared_buffer_create(level);
    hosted->downloads[DOWNLOAD_HINTS] = shared_buffer_create(hints_encode(&course->hints));
    return hosted;
}

void hosted_course_destroy(HostedCourse *hosted)
{
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        input_track_destroy(&hosted->routes[skill]);
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        shared_buffer_release(hosted->downloads[kind]);
    course_release(hosted->course);
    free(hosted);
}

void hosted_course_absorb(HostedCourse *hosted, HostedCourse *twin)
{
    SharedBuffer *hints = hosted->downloads[DOWNLOAD_HINTS];
    hosted->downloads[DOWNLOAD_HINTS] = twin->downloads[DOWNLOAD_HINTS];
    twin->downloads[DOWNLOAD_HINTS] = hints;
    text_copy(hosted->course->title, sizeof hosted->course->title, twin->course->title);
    hosted_course_destroy(twin);
}

static bool keep_searching(void *context, double share)
{
    (void)share;
    const Patience *patience = context;
    return !*patience->stop && clock_seconds() < patience->deadline;
}

static Route find_ace(HostedCourse *hosted, Patience *patience)
{
    const Route ace = kept_routes_best(hosted->course, keep_searching, patience);
    if (ace.progress.finished)
        hosted->par_ms = ace.progress.time_ms;
    return ace;
}

void hosted_course_find_par(HostedCourse *hosted, const atomic_bool *stop)
{
    Route ace = find_ace(hosted, &(Patience){stop, clock_seconds() + search_seconds});
    input_track_destroy(&ace.track);
}

void hosted_course_find_routes(HostedCourse *hosted, const atomic_bool *stop)
{
    Patience patience = {stop, clock_seconds() + search_seconds};
    const Route ace = find_ace(hosted, &patience);
    hosted->routes[SKILL_ACE] = ace.track;
    if (!ace.progress.finished) {
        if (!*stop)
            log_line("no route found through %s: the bots sit it out", hosted->course->name);
        hosted->state = ROUTES_NONE;
        return;
    }
    for (Skill skill = SKILL_ACE + 1; skill < SKILL_COUNT; skill++)
        hosted->routes[skill] =
            kept_routes_eased(hosted->course, &ace, skill, keep_searching, &patience).track;
    hosted->state = ROUTES_READY;
}
