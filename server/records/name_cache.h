/* The name cache: who owns which name, kept in memory so that a join never waits for the disk. */
#pragma once

#include "shared/store/store.h"

typedef struct NameEntry NameEntry;

/* All zero is empty. */
typedef struct {
    NameEntry *entries;
} NameCache;

/* Waits for the disk. */
bool name_cache_load(NameCache *cache, RecordStore *store, Error *error);
void name_cache_clear(NameCache *cache);
/* Takes `fresh` over, and leaves it empty. Reservations of names that are still free stay. */
void name_cache_replace_all(NameCache *cache, NameCache *fresh);

NameStanding name_cache_judge(const NameCache *cache, const char *name, PlayerKeys player);
/* False unless that very spelling has an owner. */
bool name_cache_owner(const NameCache *cache, const char *name, PublicKey *key);

/* Holds a free name for a player whose finish the store has yet to judge. */
void name_cache_reserve(NameCache *cache, const char *name, PlayerKeys player);
bool name_cache_is_reserved(const NameCache *cache, const char *name);

/* Takes over what the store says of the name and its lookalikes. That ends a reservation. */
void name_cache_replace(NameCache *cache, const char *name, NameOwners *owners);
