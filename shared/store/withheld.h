/* Withheld records: kept with their replays and a reason, but on no board. Each is two shared
 * entries, so every store has them: a note, which servers keep in memory, and the replay, which
 * they do not. The store_ functions need a writable store, and wait for it. */
#pragma once

#include "shared/store/entry_kinds.h"
#include "shared/store/store.h"

#include <jansson.h>

enum { WITHHELD_ID_SIZE = 11, WITHHELD_REASON_SIZE = 200 };

typedef struct {
    char id[WITHHELD_ID_SIZE]; /* hexadecimal; the same run always gets the same */
    Record record;             /* without its id and place */
    PublicKey parents[SEATS_MAX];
    bool for_review; /* it has never been ranked; otherwise somebody took it off its board */
    char reason[WITHHELD_REASON_SIZE];
    char by[NAME_SIZE]; /* who withheld it; empty if the server did */
    int64_t date;       /* when */
} Withheld;

/* To and from a note's value. */
json_t *withheld_note(const Withheld *withheld);
bool withheld_read_note(Withheld *withheld, const char *id, const json_t *note);

bool record_has_player(const Record *record, PublicKey key);

/* Keeps a run that is on no board, durably, and sets its id. A server's own store does not tell it
 * of the note, so the record writer's caller must also put that into the shared entries. */
bool store_withhold(RecordStore *store, Withheld *withheld, Bytes replay, Error *error);
/* Takes a record off its board. Set the reason, `by` and `date`; this fills in the rest. */
bool store_withhold_record(RecordStore *store, int64_t record_id, Withheld *withheld, Error *error);

/* The caller frees the replay's data. */
bool store_withheld_replay(RecordStore *store, const char *id, Bytes *replay, Error *error);
/* Submits it, and then discards it. `ranked` is false if the player has a better record by now. If
 * its name has become somebody else's, this fails and it stays withheld. */
bool store_restore_withheld(RecordStore *store, const Withheld *withheld, bool *ranked,
                            Error *error);
/* Deletes its note and its replay. */
bool store_discard_withheld(RecordStore *store, const char *id, Error *error);
