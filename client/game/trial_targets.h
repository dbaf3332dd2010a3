/* What a run without a server is measured against: the course's par, and a medal's ghost. Finding
 * them plays whole runs, so a job does it. */
#pragma once

#include "client/game/medal_ghost.h"
#include "shared/platform/job.h"

/* Retains the course. With MEDAL_NONE it finds only the par. */
Job *trial_targets_load(const Course *course, Medal medal);

/* These take that job, or NULL. The par is 0 if there is none, or it is not known yet. */
uint32_t trial_targets_par(const Job *job);
void trial_targets_add_ghost(const Job *job, const Scene *scene, Ghosts *ghosts);
