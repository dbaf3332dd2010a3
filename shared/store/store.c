#include "shared/store/store.h"

#include "shared/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void name_owners_add(NameOwners *owners, const NameOwner *owner)
{
    NameOwner *items = allocate(owners->count + 1, sizeof *items);
    for (size_t i = 0; i < owners->count; i++)
        items[i] = owners->items[i];
    items[owners->count++] = *owner;
    free(owners->items);
    owners->items = items;
}

void name_owners_clear(NameOwners *owners)
{
    free(owners->items);
    *owners = (NameOwners){0};
}

NameStanding name_owners_judge(const NameOwners *owners, const char *name, PlayerKeys player)
{
    NameStanding standing = owners->count == 0 ? NAME_FREE : NAME_TAKEN;
    for (size_t i = 0; i < owners->count; i++) {
        const bool own = player_keys_related(owners->items[i].keys, player);
        if (strcmp(owners->items[i].name, name) == 0)
            return own ? NAME_OWN : NAME_TAKEN;
        if (own)
            standing = NAME_LIKE_OWN;
    }
    return standing;
}

void store_close(RecordStore *store)
{
    if (store)
        store->ops->close(store);
}

bool store_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                   Error *error)
{
    return store->ops->records(store, query, visit, context, error);
}

bool store_search(RecordStore *store, RecordSearch search, RecordVisitor *visit, void *context,
                  Error *error)
{
    assert(search.course || search.name);
    return store->ops->search(store, search, visit, context, error);
}

bool store_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error)
{
    return store->ops->courses(store, visit, context, error);
}

bool store_find(RecordStore *store, int64_t id, Record *record, Error *error)
{
    return store->ops->find(store, id, record, error);
}

bool store_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                  Error *error)
{
    return store->ops->replay(store, record, limit, replay, error);
}

bool store_all_owners(RecordStore *store, OwnerVisitor *visit, void *context, Error *error)
{
    return store->ops->owners(store, NULL, visit, context, error);
}

void name_owners_collect(void *owners, const NameOwner *owner)
{
    name_owners_add(owners, owner);
}

bool store_owners(RecordStore *store, const char *name, NameOwners *owners, Error *error)
{
    return store->ops->owners(store, name, name_owners_collect, owners, error);
}

bool store_free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error)
{
    return store->ops->free_name(store, name, freed, error);
}

static bool judge(RecordStore *store, Submission *submission, NameStanding *standing, Error *error)
{
    const Record *record = &submission->record;
    NameOwners owners = {0};
    const bool well = store_owners(store, record->author.name, &owners, error) &&
                      store->ops->best(store, record, &submission->previous_ms, error);
    *standing = name_owners_judge(&owners, record->author.name,
                                  (PlayerKeys){record->author.key, submission->parent});
    name_owners_clear(&owners);
    if (*standing == NAME_TAKEN)
        submission->verdict = VERDICT_NAME_TAKEN;
    else if (submission->previous_ms == 0 || record->time_ms < submission->previous_ms)
        submission->verdict = VERDICT_BEST;
    else
        submission->verdict = VERDICT_NO_BETTER;
    return well;
}

bool store_judge(RecordStore *store, Submission *submission, Error *error)
{
    NameStanding unused = NAME_FREE;
    return judge(store, submission, &unused, error);
}

bool store_settle(RecordStore *store, Submission *submission, bool *claims_name, Error *error)
{
    NameStanding standing = NAME_FREE;
    if (!judge(store, submission, &standing, error))
        return false;
    if (submission->verdict == VERDICT_BEST && !submission->replay.data)
        submission->verdict = VERDICT_NO_REPLAY;
    /* A bot that owns its name need not beat its time to share the name with its parent. */
    *claims_name = submission->verdict == VERDICT_BEST || standing == NAME_OWN;
    return true;
}

bool store_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error)
{
    return store->ops->submit(store, submissions, count, error);
}

bool store_remove(RecordStore *store, int64_t id, Error *error)
{
    return store->ops->remove(store, id, error);
}
