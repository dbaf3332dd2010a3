/* The copy check: compares a would-be best with its course's routes and with a bounded number of
 * records. It waits for the store, so it belongs to the record writer. */
#pragma once

#include "shared/bot/solver.h"
#include "shared/store/withheld.h"

/* The records that a run is compared with, however many its board has. */
enum {
    COPY_LEADERS = 64,
    COPY_FASTER = 48, /* of the records next to its own time */
    COPY_SLOWER = 16,
    COPY_BOTS = 16,
};

typedef struct CopySource CopySource;

/* The timings of what was lately compared, so that a replay is read once. All zero is empty. */
typedef struct {
    CopySource *sources;
    size_t bytes;
} CopyCache;

void copy_cache_clear(CopyCache *cache);

typedef struct {
    const Record *record; /* a person's or a team of people's */
    const Course *course;
    const InputTrack *track;
    uint32_t previous_ms;     /* the player's standing best; 0 for none */
    uint32_t place, total;    /* roughly where it would come, and of how many */
    const InputTrack *routes; /* by skill, those that a search has found; the rest are empty */
} CopyQuestion;

/* Sets `reason` to what the run copies, in words, or to "" if it copies nothing. What the player's
 * standing best resembles too does not count. Fails only if the store cannot be searched. */
bool copy_check(CopyCache *cache, RecordStore *store, const CopyQuestion *question,
                char reason[WITHHELD_REASON_SIZE], Error *error);
