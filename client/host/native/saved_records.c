#include "client/host/saved_records.h"

#include "server/settings.h"
#include "shared/base/memory.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <stdlib.h>
#include <string.h>

enum { TOP = 100 };

typedef struct {
    SavedRecords *records;
    RecordStore *store;
} Reader;

static void add_record(void *context, const Record *record)
{
    const Reader *reader = context;
    SavedRecords *records = reader->records;
    char path[PATH_SIZE];
    if (!sqlite_store_replay_path(reader->store, record, path, &records->error)) {
        records->ok = false;
        return;
    }
    records->items =
        reserve(records->items, &records->capacity, records->count + 1, sizeof *records->items);
    SavedRecord *saved = &records->items[records->count++];
    const size_t size = strlen(path) + 1;
    *saved =
        (SavedRecord){record->course, .author = record->author, .time_ms = record->time_ms,
                      .place = record->place, .replay_path = memcpy(allocate(size, 1), path, size)};
    authors_text(saved->names, record_players(record), record_player_count(record));
    text_copy(saved->course_name, sizeof saved->course_name, record->course_name);
}

static void load(void *data)
{
    SavedRecords *records = data;
    char folder[PATH_SIZE];
    records->ok = fs_user_path(folder, FOLDER_DATA, DEFAULT_DATA_FOLDER, &records->error);
    if (!records->ok || !fs_exists(folder))
        return;
    Reader reader = {records, sqlite_store_open(folder, STORE_READ, &records->error)};
    if (!reader.store || !store_records(reader.store, (RecordQuery){.top = TOP}, add_record,
                                        &reader, &records->error))
        records->ok = false;
    store_close(reader.store);
}

static void clear(void *data)
{
    SavedRecords *records = data;
    for (size_t i = 0; i < records->count; i++)
        free(records->items[i].replay_path);
    free(records->items);
}

Job *saved_records_load(void)
{
    static const JobKind kind = {.work = load, .clear = clear};
    return job_start(&kind, allocate(1, sizeof(SavedRecords)));
}
