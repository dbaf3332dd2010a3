/* Keeps the boards, names and shared entries in step with what other servers write. */
#include "server/records/record_queue.h"
#include "shared/platform/log.h"

static void adopt_changes(RecordQueue *records, StoreSync *sync)
{
    records->following.cursor = sync->cursor;
    shared_entries_adopt(records->entries, sync->entries, sync->everything);
    if (sync->everything) {
        name_cache_replace_all(&records->names, &sync->all_names);
        for (const CachedCourse *cached = records->boards.courses; cached; cached = cached->hh.next)
            records_refresh_boards(records, cached->course);
        return;
    }
    for (size_t i = 0; i < sync->name_count; i++) {
        ChangedName *changed = &sync->names[i];
        if (changed->owners.count > 0 || !name_cache_is_reserved(&records->names, changed->name))
            name_cache_replace(&records->names, changed->name, &changed->owners);
    }
    for (size_t i = 0; i < sync->course_count; i++)
        records_refresh_boards(records, sync->courses[i]);
}

void following_conclude(RecordQueue *records, StoreSync *sync)
{
    Following *following = &records->following;
    if (sync->written)
        shared_entries_note_saved(records->entries, sync->unsaved);
    if (sync->read)
        adopt_changes(records, sync);
    const bool failed = !sync->written || !sync->read;
    const bool stops_startup = !following->cursor.started && sync->failure.code != ERROR_IO;
    if (failed && !following->failed && !stops_startup && records->store->remote)
        log_line("store: out of reach, and play goes on: %s", sync->failure.text);
    else if (!failed && following->failed && records->store->remote)
        log_line("store: in reach again");
    following->missed |= !sync->read;
    following->syncing = false;
    following->failed = failed;
    following->failure = sync->failure;
}

StoreSync *following_begin(RecordQueue *records)
{
    Following *following = &records->following;
    if (following->missed)
        following->cursor = (ChangeCursor){0};
    following->missed = false;
    return store_sync_create(records->entries, following->cursor, following->date);
}

bool following_sync_now(RecordQueue *records)
{
    StoreSync *sync = following_begin(records);
    store_sync_run(sync, records->store);
    following_conclude(records, sync);
    store_sync_destroy(sync);
    return !records->following.failed;
}

void records_follow(RecordQueue *records, double now, int64_t date)
{
    Following *following = &records->following;
    following->date = date;
    const bool urgent = !shared_entries_are_saved(records->entries) && !following->failed;
    if (following->syncing || (now < following->next_sync && !urgent))
        return;
    following->syncing = true;
    following->next_sync = now + FOLLOW_SECONDS;
    job_list_append(&records->reads, record_job_create(records, JOB_SYNC, &(Record){0}));
}

bool records_are_shared(const RecordQueue *records)
{
    return records->store->remote;
}

SharedEntries *records_entries(const RecordQueue *records)
{
    return records->entries;
}
