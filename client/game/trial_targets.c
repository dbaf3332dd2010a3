#include "client/game/trial_targets.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"

typedef struct {
    Course *course;
    Medal medal;
    uint32_t par_ms;
    MedalGhost ghost;
} Targets;

static void find_targets(void *data)
{
    Targets *targets = data;
    targets->par_ms = kept_routes_par(targets->course);
    if (targets->medal != MEDAL_NONE)
        targets->ghost = medal_ghost_create(targets->course, targets->medal);
}

static void clear_targets(void *data)
{
    Targets *targets = data;
    ghost_destroy(targets->ghost.ghost);
    course_release(targets->course);
}

Job *trial_targets_load(const Course *course, Medal medal)
{
    static const JobKind kind = {.work = find_targets, .clear = clear_targets};
    Targets *targets = allocate(1, sizeof *targets);
    *targets = (Targets){course_retain(course), .medal = medal};
    return job_start(&kind, targets);
}

uint32_t trial_targets_par(const Job *job)
{
    const Targets *targets = job_result(job);
    return targets ? targets->par_ms : 0;
}

void trial_targets_add_ghost(const Job *job, const Scene *scene, Ghosts *ghosts)
{
    const Targets *targets = job_result(job);
    if (targets)
        medal_ghost_add(&targets->ghost, scene, ghosts);
}
