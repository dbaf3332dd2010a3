#include "server/records/name_cache.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <uthash.h>

struct NameEntry {
    NameOwners owners;
    bool reserved;
    UT_hash_handle hh;
    char folded[];
};

static NameEntry *find(const NameCache *cache, const FoldedName *folded)
{
    NameEntry *entry = NULL;
    HASH_FIND_STR(cache->entries, folded->text, entry);
    return entry;
}

static NameEntry *find_or_add(NameCache *cache, const char *name)
{
    const FoldedName folded = name_fold(name);
    NameEntry *entry = find(cache, &folded);
    if (entry)
        return entry;
    const size_t size = strlen(folded.text) + 1;
    entry = allocate(1, sizeof *entry + size);
    memcpy(entry->folded, folded.text, size);
    HASH_ADD_STR(cache->entries, folded, entry);
    return entry;
}

static void add_owner(void *cache, const NameOwner *owner)
{
    name_owners_add(&find_or_add(cache, owner->name)->owners, owner);
}

bool name_cache_load(NameCache *cache, RecordStore *store, Error *error)
{
    return store_all_owners(store, add_owner, cache, error);
}

void name_cache_clear(NameCache *cache)
{
    NameEntry *entry = cache->entries;
    HASH_CLEAR(hh, cache->entries);
    while (entry) {
        NameEntry *next = entry->hh.next;
        name_owners_clear(&entry->owners);
        free(entry);
        entry = next;
    }
}

NameStanding name_cache_judge(const NameCache *cache, const char *name, PlayerKeys player)
{
    const FoldedName folded = name_fold(name);
    const NameEntry *entry = find(cache, &folded);
    return entry ? name_owners_judge(&entry->owners, name, player) : NAME_FREE;
}

bool name_cache_owner(const NameCache *cache, const char *name, PublicKey *key)
{
    const FoldedName folded = name_fold(name);
    const NameEntry *entry = find(cache, &folded);
    for (size_t i = 0; entry && i < entry->owners.count; i++)
        if (strcmp(entry->owners.items[i].name, name) == 0) {
            *key = entry->owners.items[i].keys.key;
            return true;
        }
    return false;
}

void name_cache_reserve(NameCache *cache, const char *name, PlayerKeys player)
{
    NameEntry *entry = find_or_add(cache, name);
    if (entry->owners.count > 0)
        return;
    NameOwner owner = {.keys = player};
    text_copy(owner.name, sizeof owner.name, name);
    name_owners_add(&entry->owners, &owner);
    entry->reserved = true;
}

bool name_cache_is_reserved(const NameCache *cache, const char *name)
{
    const FoldedName folded = name_fold(name);
    const NameEntry *entry = find(cache, &folded);
    return entry && entry->reserved;
}

void name_cache_replace(NameCache *cache, const char *name, NameOwners *owners)
{
    NameEntry *entry = find_or_add(cache, name);
    name_owners_clear(&entry->owners);
    entry->owners = *owners;
    entry->reserved = false;
    *owners = (NameOwners){0};
    if (entry->owners.count == 0) {
        HASH_DEL(cache->entries, entry);
        free(entry);
    }
}

void name_cache_replace_all(NameCache *cache, NameCache *fresh)
{
    for (const NameEntry *entry = cache->entries; entry; entry = entry->hh.next)
        if (entry->reserved)
            name_cache_reserve(fresh, entry->owners.items[0].name, entry->owners.items[0].keys);
    name_cache_clear(cache);
    *cache = *fresh;
    *fresh = (NameCache){0};
}
