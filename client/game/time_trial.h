/* The time trial on the present course: the ghosts of the player's best and of the record, and the
 * outcome of the player's latest finish. */
#pragma once

#include "client/game/ghost.h"
#include "shared/platform/job.h"

typedef struct {
    uint32_t start, time_ms; /* as in its Result; the time is 0 before the first */
    uint32_t best_before_ms; /* 0 if there was none */
    double at;
    bool answered; /* `saved` has come */
    SaveResult saved;
} OwnFinish;

typedef enum { GHOST_LOAD_BEST, GHOST_SAVE_BEST, GHOST_VERIFY_RECORD, GHOST_TASK_COUNT } GhostTask;

/* All zero is ready to use. */
typedef struct {
    Course *course;
    Ghost *best, *record;                  /* NULL for none */
    uint64_t offered_best, offered_record; /* their hashes */
    Job *jobs[GHOST_TASK_COUNT];           /* NULL for none */
    uint32_t saving_ms;                    /* the time of the run that GHOST_SAVE_BEST has */
    OwnFinish finish;
    bool best_on_disk;
    Error trouble; /* for the owner to show and clear; its text is empty if there is none */
} TimeTrial;

void time_trial_destroy(TimeTrial *trial);

/* If the course is another than before, starts afresh, with the best that is on disk. */
void time_trial_enter(TimeTrial *trial, const Course *course);

/* The player's own finish, which is saved if it is their best and `inputs` give exactly that
 * result. Otherwise, as when they are NULL, the server's copy is saved once it is offered.
 * `players` has one for each of the course's seats. */
void time_trial_finish(TimeTrial *trial, const Result *result, const InputTrack *inputs,
                       const PlayerInfo *players, double now);
/* Names each seat's author in the replay. */
void time_trial_credit(Replay *replay, const PlayerInfo *players);
void time_trial_on_saved(TimeTrial *trial, const SaveResult *saved);

/* The server's replays, each NULL while there is none. One that it has seen before costs nothing.
 * Call it every frame: it also takes the ghosts that have become ready. */
void time_trial_offer(TimeTrial *trial, const Replay *best, const Replay *record);

/* The time to beat: the fastest person's, or while there is none the fastest bot's. Or NULL. */
const BoardEntry *time_trial_record(const Board *board);

/* The ghosts at the moment that the scene's focus has reached in its run. */
Ghosts time_trial_ghosts(const TimeTrial *trial, const Scene *scene);

/* "−0.250" for a time that is ahead of `other_ms`, "+1:02.000" for one behind. Returns `out`. */
const char *time_trial_gap_text(char out[TIME_TEXT_SIZE], uint32_t time_ms, uint32_t other_ms);
