#include "shared/store/store.h"

#include "shared/base/memory.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, KEY_SIZE);
}

/* Stores keep it, so it must never change. */
static PublicKey team_key(const Author *members, int count)
{
    static const char label[] = "hawser team key 1";
    PublicKey keys[SEATS_MAX];
    for (int seat = 0; seat < count; seat++)
        keys[seat] = members[seat].key;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    PublicKey key;
    crypto_generichash_blake2b(key.bytes, KEY_SIZE, (const uint8_t *)keys,
                               (size_t)count * sizeof *keys, (const uint8_t *)label, strlen(label));
    return key;
}

void record_set_players(Record *record, const Author *players, int count)
{
    assert(count >= 1 && count <= SEATS_MAX);
    record->author = players[0];
    record->member_count = count > 1 ? count : 0;
    for (int seat = 0; seat < record->member_count; seat++) {
        record->members[seat] = players[seat];
        record->author.bot |= players[seat].bot;
    }
    if (count > 1)
        record->author.key = team_key(players, count);
}

NameOwner submission_player(const Submission *submission, int seat)
{
    const Author *author = &record_players(&submission->record)[seat];
    NameOwner player = {.keys = {author->key, submission->parents[seat]}};
    text_copy(player.name, sizeof player.name, author->name);
    return player;
}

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

/* A free name that two members use goes to the one in the lower seat. */
static bool judge_name(RecordStore *store, const Submission *submission, int seat,
                       NameStanding *standing, Error *error)
{
    const NameOwner player = submission_player(submission, seat);
    NameOwners owners = {0};
    const bool well = store_owners(store, player.name, &owners, error);
    for (int earlier = 0; earlier < seat && owners.count == 0; earlier++) {
        const NameOwner partner = submission_player(submission, earlier);
        if (strcmp(name_fold(partner.name).text, name_fold(player.name).text) == 0)
            name_owners_add(&owners, &partner);
    }
    *standing = name_owners_judge(&owners, player.name, player.keys);
    name_owners_clear(&owners);
    return well;
}

static bool judge(RecordStore *store, Submission *submission, NameStanding standings[SEATS_MAX],
                  Error *error)
{
    const Record *record = &submission->record;
    bool well = store->ops->best(store, record, &submission->previous_ms, error);
    bool taken = false;
    for (int seat = 0; well && seat < record_player_count(record); seat++) {
        well = judge_name(store, submission, seat, &standings[seat], error);
        taken |= standings[seat] == NAME_TAKEN;
    }
    if (taken)
        submission->verdict = VERDICT_NAME_TAKEN;
    else if (submission->previous_ms == 0 || record->time_ms < submission->previous_ms)
        submission->verdict = VERDICT_BEST;
    else
        submission->verdict = VERDICT_NO_BETTER;
    return well;
}

bool store_judge(RecordStore *store, Submission *submission, Error *error)
{
    NameStanding unused[SEATS_MAX];
    return judge(store, submission, unused, error);
}

bool store_settle(RecordStore *store, Submission *submission, bool claims_name[SEATS_MAX],
                  Error *error)
{
    NameStanding standings[SEATS_MAX] = {NAME_FREE};
    if (!judge(store, submission, standings, error))
        return false;
    if (submission->verdict == VERDICT_BEST && !submission->replay.data)
        submission->verdict = VERDICT_NO_REPLAY;
    /* A bot that owns its name need not beat its time to share the name with its parent. */
    for (int seat = 0; seat < record_player_count(&submission->record); seat++)
        claims_name[seat] =
            submission->verdict == VERDICT_BEST ||
            (standings[seat] == NAME_OWN && submission->verdict != VERDICT_NAME_TAKEN);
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

bool store_add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        NewResult *added = results[i];
        assert(added->result.player_count >= 1 && added->result.player_count <= SEATS_MAX);
        added->result.has_replay = added->replay.size > 0;
        added->result.replay =
            added->result.has_replay ? replay_digest(added->replay) : (ReplayDigest){0};
    }
    return store->ops->add_results(store, results, count, error);
}

bool store_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                   Error *error)
{
    return store->ops->results(store, query, visit, context, error);
}

bool store_prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                         Error *error)
{
    return store->ops->prune_results(store, room, before, removed, error);
}

bool store_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                         Bytes *replay, Error *error)
{
    if (!result->has_replay)
        return error_set_code(error, ERROR_NOT_FOUND, "that result has no replay");
    return store->ops->result_replay(store, result, limit, replay, error);
}

bool store_put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                       Error *error)
{
    return store->ops->put_entries(store, entries, count, date, error);
}

bool store_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                   Error *error)
{
    return store->ops->entries(store, kind, visit, context, error);
}

ChangeKind change_kind_of(int64_t number)
{
    return number >= 0 && number <= CHANGE_ENTRIES ? (ChangeKind)number : CHANGE_EVERYTHING;
}

bool store_changes_since(RecordStore *store, ChangeCursor *cursor, ChangeVisitor *visit,
                         void *context, Error *error)
{
    int64_t last = 0;
    if (store->ops->last_change && !store->ops->last_change(store, &last, error))
        return false;
    /* Half, since more may be dropped before they are read. */
    if (!cursor->started || last < cursor->last || last - cursor->last > CHANGES_KEPT / 2)
        visit(context, CHANGE_EVERYTHING, "");
    else if (last > cursor->last &&
             !store->ops->changes(store, cursor->last, visit, context, error))
        return false;
    *cursor = (ChangeCursor){true, last};
    return true;
}
