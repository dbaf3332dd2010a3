#include "shared/store/memory_store.h"

#include "shared/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Record record;
    Bytes replay;
} Row;

/* It searches linearly, which is enough for the few players of a game that is not kept. */
typedef struct {
    RecordStore base;
    Row *rows; /* in the order of store_records */
    size_t row_count, row_capacity;
    NameOwners names; /* all of them, whatever they fold to */
    int64_t last_id;
    NewResult *results; /* oldest first */
    size_t result_count, result_capacity;
    int64_t last_result_id;
    StoreEntry *entries; /* by kind and key; it owns their text */
    size_t entry_count, entry_capacity;
} MemoryStore;

static MemoryStore *memory_of(RecordStore *store)
{
    return (MemoryStore *)store;
}

static int compare_boards(const Record *a, const Record *b)
{
    const int order = memcmp(a->course.bytes, b->course.bytes, COURSE_HASH_SIZE);
    if (order != 0)
        return order;
    if (a->physics != b->physics)
        return a->physics > b->physics ? -1 : 1;
    return a->author.bot - b->author.bot;
}

/* The row of the same player on the same board, or NULL. */
static Row *find_best(const MemoryStore *memory, const Record *record)
{
    for (size_t i = 0; i < memory->row_count; i++) {
        Row *row = &memory->rows[i];
        if (compare_boards(&row->record, record) == 0 &&
            key_equal(row->record.author.key, record->author.key))
            return row;
    }
    return NULL;
}

static void delete_row(MemoryStore *memory, Row *row)
{
    free(row->replay.data);
    memmove(row, row + 1, (--memory->row_count - (size_t)(row - memory->rows)) * sizeof *row);
}

static void insert_row(MemoryStore *memory, const Submission *submission)
{
    const Record *record = &submission->record;
    memory->rows = reserve(memory->rows, &memory->row_capacity, memory->row_count + 1, sizeof(Row));
    size_t index = memory->row_count++;
    for (; index > 0; index--) {
        const Record *above = &memory->rows[index - 1].record;
        const int order = compare_boards(above, record);
        if (order < 0 || (order == 0 && above->time_ms <= record->time_ms))
            break;
        memory->rows[index] = memory->rows[index - 1];
    }
    memory->rows[index] =
        (Row){*record, bytes_copy(submission->replay.data, submission->replay.size)};
    memory->rows[index].record.id = ++memory->last_id;
}

static bool list_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                         Error *error)
{
    (void)error;
    const MemoryStore *memory = memory_of(store);
    Record above = {0};
    uint32_t line = 0;
    for (size_t i = 0; i < memory->row_count; i++) {
        Record record = memory->rows[i].record;
        line = compare_boards(&above, &record) == 0 ? line + 1 : 1;
        record.place = line > 1 && record.time_ms == above.time_ms ? above.place : line;
        above = record;
        if ((!query.course || course_hash_equal(*query.course, record.course)) &&
            (query.any_physics || record.physics <= RULESET_LATEST) &&
            (query.top == 0 || line <= query.top))
            visit(context, &record);
    }
    return true;
}

typedef struct {
    RecordSearch search;
    Record *records;
    size_t count;
} Matches;

static bool has_player_named(const Record *record, const FoldedName *part)
{
    for (int seat = 0; seat < record_player_count(record); seat++)
        if (name_contains(record_players(record)[seat].name, part))
            return true;
    return false;
}

static void add_match(void *context, const Record *record)
{
    Matches *matches = context;
    const RecordSearch *search = &matches->search;
    if ((record->author.bot ? search->bots : search->people) &&
        (!search->name || has_player_named(record, search->name)))
        matches->records[matches->count++] = *record;
}

static int compare_matches(const void *left, const void *right)
{
    const Record *a = left, *b = right;
    const int order = memcmp(a->course.bytes, b->course.bytes, COURSE_HASH_SIZE);
    if (order != 0)
        return order;
    return (a->time_ms != b->time_ms ? a->time_ms < b->time_ms : a->id < b->id) ? -1 : 1;
}

static bool search_records(RecordStore *store, RecordSearch search, RecordVisitor *visit,
                           void *context, Error *error)
{
    Matches matches = {search,
                       .records = allocate(memory_of(store)->row_count + 1, sizeof(Record))};
    list_records(store, (RecordQuery){.course = search.course}, add_match, &matches, error);
    qsort(matches.records, matches.count, sizeof(Record), compare_matches);
    for (size_t i = search.offset; i < matches.count && i - search.offset < search.limit; i++)
        visit(context, &matches.records[i]);
    free(matches.records);
    return true;
}

static bool list_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error)
{
    (void)error;
    const MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < memory->row_count;) {
        CourseTotals totals = {.hash = memory->rows[i].record.course};
        for (; i < memory->row_count; i++) {
            const Record *record = &memory->rows[i].record;
            if (!course_hash_equal(record->course, totals.hash))
                break;
            if (record->physics > RULESET_LATEST)
                continue;
            ++*(record->author.bot ? &totals.bots : &totals.people);
            if (totals.leader == 0) {
                totals.leader = record->id;
                memcpy(totals.name, record->course_name, sizeof totals.name);
            }
        }
        if (totals.leader != 0)
            visit(context, &totals);
    }
    return true;
}

static void match_id(void *context, const Record *record)
{
    Record *wanted = context;
    if (record->id == wanted->id)
        *wanted = *record;
}

static bool find_record(RecordStore *store, int64_t id, Record *record, Error *error)
{
    *record = (Record){.id = id};
    list_records(store, (RecordQuery){.any_physics = true}, match_id, record, error);
    return record->place != 0 ||
           error_set_code(error, ERROR_NOT_FOUND, "there is no record %" PRId64, id);
}

static bool read_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                        Error *error)
{
    const Row *row = find_best(memory_of(store), record);
    if (!row || row->record.time_ms != record->time_ms)
        return error_set(error, "that record has been beaten or removed");
    if (row->replay.size > limit)
        return error_set(error, "the record's replay is larger than %zu bytes", limit);
    *replay = bytes_copy(row->replay.data, row->replay.size);
    return true;
}

static bool remove_record(RecordStore *store, int64_t id, Error *error)
{
    Record record;
    if (!find_record(store, id, &record, error))
        return false;
    delete_row(memory_of(store), find_best(memory_of(store), &record));
    return true;
}

static bool list_owners(RecordStore *store, const char *name, OwnerVisitor *visit, void *context,
                        Error *error)
{
    (void)error;
    const NameOwners *names = &memory_of(store)->names;
    for (size_t i = 0; i < names->count; i++)
        if (!name || strcmp(name_fold(name).text, name_fold(names->items[i].name).text) == 0)
            visit(context, &names->items[i]);
    return true;
}

static bool free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error)
{
    NameOwners *names = &memory_of(store)->names;
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(name_fold(name).text, name_fold(names->items[i].name).text) == 0)
            name_owners_add(freed, &names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
    return freed->count > 0 || error_set(error, "nobody owns the name \"%s\"", name);
}

static void claim_name(NameOwners *names, NameOwner player)
{
    for (size_t i = 0; i < names->count; i++) {
        PlayerKeys *keys = &names->items[i].keys;
        if (strcmp(names->items[i].name, player.name) != 0)
            continue;
        if (key_equal(keys->key, player.keys.key) && key_equal(keys->parent, (PublicKey){0}))
            keys->parent = player.keys.parent;
        return;
    }
    name_owners_add(names, &player);
}

static bool read_best(RecordStore *store, const Record *record, uint32_t *time_ms, Error *error)
{
    (void)error;
    const Row *row = find_best(memory_of(store), record);
    *time_ms = row ? row->record.time_ms : 0;
    return true;
}

static bool submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error)
{
    MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < count; i++) {
        Submission *submission = submissions[i];
        bool claims_name[SEATS_MAX] = {false};
        store_settle(store, submission, claims_name, error);
        for (int seat = 0; seat < SEATS_MAX; seat++)
            if (claims_name[seat])
                claim_name(&memory->names, submission_player(submission, seat));
        if (submission->verdict != VERDICT_BEST)
            continue;
        Row *beaten = find_best(memory, &submission->record);
        if (beaten)
            delete_row(memory, beaten);
        insert_row(memory, submission);
    }
    return true;
}

static void remove_result(MemoryStore *memory, size_t index)
{
    free(memory->results[index].replay.data);
    memmove(memory->results + index, memory->results + index + 1,
            (--memory->result_count - index) * sizeof(NewResult));
}

static bool has_this_replay(const StoredResult *result, const ReplayDigest *replay)
{
    return result->has_replay && memcmp(&result->replay, replay, sizeof *replay) == 0;
}

static bool is_same_run(const StoredResult *a, const StoredResult *b)
{
    return a->cup != 0 && a->cup == b->cup && a->heat == b->heat && b->has_replay &&
           has_this_replay(a, &b->replay);
}

static bool add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error)
{
    (void)error;
    MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = memory->result_count; k-- > 0;)
            if (is_same_run(&memory->results[k].result, &results[i]->result))
                remove_result(memory, k);
        if (memory->result_count == MEMORY_RESULTS_MAX)
            remove_result(memory, 0);
        memory->results = reserve(memory->results, &memory->result_capacity,
                                  memory->result_count + 1, sizeof(NewResult));
        NewResult *kept = &memory->results[memory->result_count++];
        kept->result = results[i]->result;
        kept->result.id = ++memory->last_result_id;
        kept->replay = kept->result.has_replay
                           ? bytes_copy(results[i]->replay.data, results[i]->replay.size)
                           : (Bytes){0};
    }
    return true;
}

static bool is_asked_for(const StoredResult *result, const ResultQuery *query)
{
    return (!query->room || strcmp(query->room, result->room) == 0) &&
           (query->cup == 0 || query->cup == result->cup) &&
           (query->heat == 0 || query->heat == result->heat) &&
           (!query->replay || has_this_replay(result, query->replay)) &&
           (!query->leads_heat || result->leads_heat) && (!query->leads_cup || result->leads_cup) &&
           !(query->is_public && result->is_private);
}

static bool list_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                         Error *error)
{
    (void)error;
    const MemoryStore *memory = memory_of(store);
    size_t found = 0;
    for (size_t i = 0; i < memory->result_count; i++) {
        const StoredResult *result =
            &memory->results[query.newest_first ? memory->result_count - 1 - i : i].result;
        if (is_asked_for(result, &query) && ++found > query.offset &&
            (query.limit == 0 || found - query.offset <= query.limit))
            visit(context, result);
    }
    return true;
}

static bool cup_reaches(const MemoryStore *memory, int64_t cup, int64_t date)
{
    for (size_t i = 0; cup != 0 && i < memory->result_count; i++)
        if (memory->results[i].result.cup == cup && memory->results[i].result.date >= date)
            return true;
    return false;
}

static bool prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                          Error *error)
{
    (void)error;
    MemoryStore *memory = memory_of(store);
    for (size_t i = memory->result_count; i-- > 0;) {
        const StoredResult *result = &memory->results[i].result;
        if (result->date < before && is_asked_for(result, &(ResultQuery){.room = room}) &&
            !cup_reaches(memory, result->cup, before)) {
            remove_result(memory, i);
            ++*removed;
        }
    }
    return true;
}

static bool read_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                               Bytes *replay, Error *error)
{
    const MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < memory->result_count; i++) {
        const NewResult *kept = &memory->results[i];
        if (kept->result.id != result->id)
            continue;
        if (kept->replay.size > limit)
            return error_set(error, "the result's replay is larger than %zu bytes", limit);
        *replay = bytes_copy(kept->replay.data, kept->replay.size);
        return true;
    }
    return error_set_code(error, ERROR_NOT_FOUND, "there is no result %" PRId64, result->id);
}

static int compare_entries(const StoreEntry *a, const StoreEntry *b)
{
    const int order = strcmp(a->kind, b->kind);
    return order != 0 ? order : strcmp(a->key, b->key);
}

static void delete_entry(MemoryStore *memory, size_t index)
{
    StoreEntry *entry = &memory->entries[index];
    free((char *)entry->kind);
    free((char *)entry->key);
    free((char *)entry->value);
    memmove(entry, entry + 1, (--memory->entry_count - index) * sizeof *entry);
}

static void put_entry(MemoryStore *memory, const StoreEntry *entry)
{
    size_t index = 0;
    while (index < memory->entry_count && compare_entries(&memory->entries[index], entry) < 0)
        index++;
    if (index < memory->entry_count && compare_entries(&memory->entries[index], entry) == 0)
        delete_entry(memory, index);
    if (!entry->value)
        return;
    memory->entries =
        reserve(memory->entries, &memory->entry_capacity, memory->entry_count + 1, sizeof *entry);
    StoreEntry *slot = &memory->entries[index];
    memmove(slot + 1, slot, (memory->entry_count++ - index) * sizeof *slot);
    *slot = (StoreEntry){string_copy(entry->kind), string_copy(entry->key),
                         string_copy(entry->value), entry->expires};
}

static bool put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                        Error *error)
{
    (void)error;
    MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < count; i++)
        put_entry(memory, &entries[i]);
    for (size_t i = memory->entry_count; i-- > 0;)
        if (memory->entries[i].expires != 0 && memory->entries[i].expires <= date)
            delete_entry(memory, i);
    return true;
}

static bool list_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                         Error *error)
{
    (void)error;
    const MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < memory->entry_count; i++)
        if (!kind || strcmp(kind, memory->entries[i].kind) == 0)
            visit(context, &memory->entries[i]);
    return true;
}

static void close_store(RecordStore *store)
{
    MemoryStore *memory = memory_of(store);
    for (size_t i = 0; i < memory->row_count; i++)
        free(memory->rows[i].replay.data);
    free(memory->rows);
    for (size_t i = 0; i < memory->result_count; i++)
        free(memory->results[i].replay.data);
    free(memory->results);
    while (memory->entry_count > 0)
        delete_entry(memory, memory->entry_count - 1);
    free(memory->entries);
    name_owners_clear(&memory->names);
    free(memory);
}

RecordStore *memory_store_create(void)
{
    static const RecordStoreOps ops = {
        .records = list_records,
        .search = search_records,
        .courses = list_courses,
        .find = find_record,
        .best = read_best,
        .replay = read_replay,
        .owners = list_owners,
        .free_name = free_name,
        .submit = submit,
        .remove = remove_record,
        .add_results = add_results,
        .results = list_results,
        .result_replay = read_result_replay,
        .put_entries = put_entries,
        .entries = list_entries,
        .prune_results = prune_results,
        .close = close_store,
    };
    MemoryStore *memory = allocate(1, sizeof *memory);
    memory->base.ops = &ops;
    return &memory->base;
}
