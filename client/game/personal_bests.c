#include "client/game/personal_bests.h"

#include "shared/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const char folder_name[] = "replays";

bool personal_bests_path(char out[PATH_SIZE], CourseHash course, Error *error)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    char name[96];
    text_format(name, sizeof name, "%s/%s-1" REPLAY_SUFFIX, folder_name,
                course_hash_text(hash, course));
    return fs_user_path(out, FOLDER_DATA, name, error);
}

bool personal_bests_load(Replay *replay, CourseHash course, Error *error)
{
    *replay = (Replay){0};
    char path[PATH_SIZE];
    return personal_bests_path(path, course, error) &&
           (!fs_exists(path) || replay_load(replay, path, error));
}

/* Another window may have written the file since this one read it. */
static bool is_beaten(const Replay *replay)
{
    Replay kept;
    RunState end;
    Error unused;
    const bool beaten = personal_bests_load(&kept, replay->course->hash, &unused) &&
                        kept.progress.finished &&
                        kept.progress.time_ms <= replay->progress.time_ms &&
                        course_hash_equal(kept.course->hash, replay->course->hash) &&
                        replay_verify(&kept, &end, &unused);
    replay_destroy(&kept);
    return beaten;
}

bool personal_bests_save(const Replay *replay, Error *error)
{
    char path[PATH_SIZE];
    if (!personal_bests_path(path, replay->course->hash, error))
        return false;
    if (is_beaten(replay))
        return true;
    const Bytes bytes = replay_write(replay);
    const bool written = fs_write(path, bytes.data, bytes.size, WRITE_DURABLY, error);
    free(bytes.data);
    return written;
}

static void add_entry(void *context, const FileEntry *file)
{
    BestList *listing = context;
    Replay replay;
    Error unused;
    if (replay_load(&replay, file->path, &unused) && replay.progress.finished) {
        const Course *course = replay.course;
        listing->entries =
            reserve(listing->entries, &listing->capacity, listing->count + 1, sizeof(BestEntry));
        BestEntry *entry = &listing->entries[listing->count++];
        *entry = (BestEntry){.course = course->hash,
                             .time_ms = replay.progress.time_ms,
                             .date = replay.authors[0].date};
        snprintf(entry->path, sizeof entry->path, "%s", file->path);
        text_copy(entry->title, sizeof entry->title,
                  course->title[0] ? course->title : course->name);
    }
    replay_destroy(&replay);
}

static int newest_first(const void *a, const void *b)
{
    const BestEntry *first = a;
    const BestEntry *second = b;
    return (first->date < second->date) - (first->date > second->date);
}

BestEntry *personal_bests_list(size_t *count)
{
    BestList listing = {0};
    char folder[PATH_SIZE];
    Error unused;
    if (fs_user_path(folder, FOLDER_DATA, folder_name, &unused))
        fs_list(folder, REPLAY_SUFFIX, add_entry, &listing);
    if (listing.count > 0)
        qsort(listing.entries, listing.count, sizeof(BestEntry), newest_first);
    *count = listing.count;
    return listing.entries;
}

static void fill_list(void *data)
{
    BestList *list = data;
    list->entries = personal_bests_list(&list->count);
}

static void clear_list(void *data)
{
    free(((BestList *)data)->entries);
}

Job *personal_bests_start_listing(void)
{
    static const JobKind kind = {fill_list, clear_list, .ordered = true};
    return job_start(&kind, allocate(1, sizeof(BestList)));
}
