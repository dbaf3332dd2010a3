/* Runs that are held for review, as withheld records. A player has at most one on each board, their
 * fastest, so that repeating a copy fills neither the store nor the moderators' list. */
#pragma once

#include "server/records/shared_entries.h"
#include "shared/store/withheld.h"

typedef struct {
    Withheld run; /* the new one, or else one as fast that was held before */
    bool is_new;
    char replaced[WITHHELD_ID_SIZE]; /* a slower one that has been discarded; may be empty */
} HeldCopy;

/* Waits for the store. The caller frees the result. NULL on failure, when it may be tried again. */
HeldCopy *held_copy_store(RecordStore *store, const Submission *submission, const char *reason,
                          Error *error);
/* Tells the tick thread's entries, which do not hear of the server's own writes. */
void held_copy_share(const HeldCopy *held, SharedEntries *entries);
