/* The ghosts that a time trial offers, and making one that just wins a medal. */
#pragma once

#include "client/game/ghost.h"
#include "client/game/medal.h"

/* Settings files hold these numbers. A medal's ghost runs beside that of the player's best. */
typedef enum {
    GHOSTS_BEST,
    GHOSTS_BRONZE,
    GHOSTS_SILVER,
    GHOSTS_GOLD,
    GHOSTS_ACE,
    GHOSTS_NONE,
    GHOST_CHOICE_COUNT
} GhostChoice;

extern const char *const ghost_choice_names[GHOST_CHOICE_COUNT];

/* MEDAL_NONE for a choice without a medal's ghost. */
Medal ghost_choice_medal(GhostChoice choice);

typedef struct {
    Ghost *ghost; /* its owner's to destroy; NULL for none */
    Medal medal;
    double pace; /* at most 1: played this fast, it finishes in just the medal's time */
} MedalGhost;

/* From the slowest kept route that wins the medal. It has no ghost if the course has no par. It
 * plays whole runs, so call it from a job. */
MedalGhost medal_ghost_create(const Course *course, Medal medal);
/* Adds it at the moment that the player's own run has reached. */
void medal_ghost_add(const MedalGhost *medal_ghost, const Scene *scene, Ghosts *ghosts);
