/* One board of the store, mirrored in memory so that a tick never waits for the disk. */
#pragma once

#include "protocol/room_news.h"
#include "shared/store/store.h"

#include <jansson.h>

/* All zero is empty. */
typedef struct {
    Leaderboard leaders;
    PublicKey leader_keys[LEADERS_MAX];
    json_t *bests;   /* a hash table from a key's text to its time */
    uint32_t *times; /* all `leaders.total` of them, rising */
    size_t capacity;
} Ledger;

void ledger_clear(Ledger *ledger);
Ledger ledger_copy(const Ledger *ledger);

/* Takes a best that is on disk, unless the player has a better one. Says whether it did. */
bool ledger_note(Ledger *ledger, const Author *author, uint32_t time_ms);

/* 0 for a player who has none. */
uint32_t ledger_best(const Ledger *ledger, PublicKey key);
/* 0 for a time of 0. */
uint32_t ledger_place(const Ledger *ledger, uint32_t time_ms);
