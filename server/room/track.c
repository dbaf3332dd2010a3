#include "server/room/track.h"

#include "protocol/hint_parcel.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/courses/routes.h"
#include "shared/files/level_bytes.h"

#include <stdlib.h>

static const double search_seconds = 60;

typedef struct {
    const atomic_bool *stop;
    double deadline;
} Patience;

Track *track_create(Course *course)
{
    Track *track = allocate(1, sizeof *track);
    track->course = course;
    Bytes level;
    level.data = level_bytes_write(&course->level, &level.size);
    track->parcels[PARCEL_COURSE] = parcel_create(level);
    track->parcels[PARCEL_HINTS] = parcel_create(hint_parcel_write(&course->hints));
    return track;
}

void track_destroy(Track *track)
{
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        tape_destroy(&track->routes[skill]);
    for (ParcelKind kind = 0; kind < PARCEL_KIND_COUNT; kind++)
        parcel_release(track->parcels[kind]);
    course_destroy(track->course);
    free(track);
}

void track_absorb(Track *track, Track *twin)
{
    Parcel *hints = track->parcels[PARCEL_HINTS];
    track->parcels[PARCEL_HINTS] = twin->parcels[PARCEL_HINTS];
    twin->parcels[PARCEL_HINTS] = hints;
    text_copy(track->course->title, sizeof track->course->title, twin->course->title);
    track_destroy(twin);
}

static bool keep_searching(void *context, double share)
{
    (void)share;
    const Patience *patience = context;
    return !*patience->stop && clock_seconds() < patience->deadline;
}

static Route find_ace(Track *track, Patience *patience)
{
    const Route ace = routes_best(track->course, keep_searching, patience);
    if (ace.progress.finished)
        track->par_ms = ace.progress.time_ms;
    return ace;
}

void track_find_par(Track *track, const atomic_bool *stop)
{
    Route ace = find_ace(track, &(Patience){stop, clock_seconds() + search_seconds});
    tape_destroy(&ace.tape);
}

void track_find_routes(Track *track, const atomic_bool *stop)
{
    Patience patience = {stop, clock_seconds() + search_seconds};
    const Route ace = find_ace(track, &patience);
    track->routes[SKILL_ACE] = ace.tape;
    if (!ace.progress.finished) {
        if (!*stop)
            log_line("no route found through %s: the bots sit it out", track->course->name);
        track->state = ROUTES_NONE;
        return;
    }
    for (Skill skill = SKILL_ACE + 1; skill < SKILL_COUNT; skill++)
        track->routes[skill] =
            routes_eased(track->course, &ace, skill, keep_searching, &patience).tape;
    track->state = ROUTES_READY;
}
