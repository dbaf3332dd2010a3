#include "server/records/store_sync.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Past this many, one read of all names is quicker. */
enum { CHANGED_NAMES_MAX = 1000 };

StoreSync *store_sync_create(const SharedEntries *entries, ChangeCursor cursor, int64_t date)
{
    StoreSync *sync = allocate(1, sizeof *sync);
    *sync = (StoreSync){shared_entries_unsaved(entries), date, cursor, .entries = json_object()};
    return sync;
}

void store_sync_destroy(StoreSync *sync)
{
    if (!sync)
        return;
    json_decref(sync->unsaved);
    json_decref(sync->entries);
    name_cache_clear(&sync->all_names);
    for (size_t i = 0; i < sync->name_count; i++)
        name_owners_clear(&sync->names[i].owners);
    free(sync->names);
    free(sync->courses);
    free(sync);
}

static void note_change(void *context, ChangeKind kind, const char *subject)
{
    StoreSync *sync = context;
    CourseHash course = {0};
    if (kind == CHANGE_EVERYTHING || sync->name_count == CHANGED_NAMES_MAX) {
        sync->everything = true;
    } else if (kind == CHANGE_ENTRIES) {
        json_object_set_new_nocheck(sync->entries, subject, json_object());
    } else if (kind == CHANGE_NAME) {
        sync->names =
            reserve(sync->names, &sync->name_capacity, sync->name_count + 1, sizeof *sync->names);
        ChangedName *changed = &sync->names[sync->name_count++];
        *changed = (ChangedName){0};
        text_copy(changed->name, sizeof changed->name, subject);
    } else if (course_hash_parse(&course, subject)) {
        sync->courses =
            reserve(sync->courses, &sync->course_capacity, sync->course_count + 1, sizeof course);
        sync->courses[sync->course_count++] = course;
    }
}

static bool read_changed(StoreSync *sync, RecordStore *store, Error *error)
{
    if (sync->everything)
        return name_cache_load(&sync->all_names, store, error) &&
               entry_table_read(sync->entries, store, NULL, error);
    bool well = true;
    for (size_t i = 0; well && i < sync->name_count; i++)
        well = store_owners(store, sync->names[i].name, &sync->names[i].owners, error);
    for (void *kind = json_object_iter(sync->entries); well && kind;
         kind = json_object_iter_next(sync->entries, kind))
        well = entry_table_read(sync->entries, store, json_object_iter_key(kind), error);
    return well;
}

void store_sync_run(StoreSync *sync, RecordStore *store)
{
    sync->written = entry_table_write(sync->unsaved, store, sync->date, &sync->failure);
    sync->read = store_changes_since(store, &sync->cursor, note_change, sync, &sync->failure) &&
                 read_changed(sync, store, &sync->failure);
}
