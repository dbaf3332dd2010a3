#include "client/net/shelf.h"

#include "shared/base/job.h"
#include "shared/base/memory.h"
#include "shared/courses/catalogue.h"
#include "shared/files/level_bytes.h"
#include "shared/files/level_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_FOLDER "courses"
#define CACHE_SUFFIX ".course"

void shelf_clear(Shelf *shelf)
{
    for (int i = 0; i < SHELF_SIZE; i++)
        course_destroy(shelf->courses[i]);
    *shelf = (Shelf){0};
}

static Course *keep(Shelf *shelf, Course *course)
{
    if (!course)
        return NULL;
    Course **place = &shelf->courses[shelf->added++ % SHELF_SIZE];
    course_destroy(*place);
    *place = course;
    return course_retain(course);
}

static bool cache_path(char path[PATH_SIZE], CourseHash hash, Error *error)
{
    char text[COURSE_HASH_TEXT_SIZE];
    char name[64];
    text_format(name, sizeof name, CACHE_FOLDER "/%s" CACHE_SUFFIX, course_hash_text(text, hash));
    return disk_user_path(path, FOLDER_CACHE, name, error);
}

static Course *unpack(CourseHash hash, const char *name, const char *title, Bytes bytes,
                      Error *error)
{
    if (!course_hash_equal(course_hash_of(bytes.data, bytes.size), hash)) {
        error_set(error, "what arrived does not match its hash");
        return NULL;
    }
    Course *course = level_bytes_read(bytes.data, bytes.size, error);
    if (course) {
        text_copy(course->name, sizeof course->name, name);
        text_copy(course->title, sizeof course->title, title);
    }
    return course;
}

/* A cache that is missing or damaged only costs a download, so its errors go untold. */
static Course *from_cache(CourseHash hash, const char *name, const char *title)
{
    char path[PATH_SIZE];
    Bytes bytes;
    Error unused;
    if (!cache_path(path, hash, &unused) || !disk_read(path, LEVEL_BYTES_MAX, &bytes, &unused))
        return NULL;
    Course *course = unpack(hash, name, title, bytes, &unused);
    free(bytes.data);
    return course;
}

Course *shelf_find(Shelf *shelf, CourseHash hash, const char *name, const char *title)
{
    for (int i = 0; i < SHELF_SIZE; i++)
        if (shelf->courses[i] && course_hash_equal(shelf->courses[i]->hash, hash))
            return course_retain(shelf->courses[i]);
    Course *builtin = catalogue_builtin(name);
    if (builtin && course_hash_equal(builtin->hash, hash))
        return keep(shelf, builtin);
    course_destroy(builtin);
    return keep(shelf, from_cache(hash, name, title));
}

typedef struct {
    uint32_t count;
    double oldest_time;
    char oldest[PATH_SIZE];
} Census;

static void count_cached(void *context, const DiskEntry *entry)
{
    Census *census = context;
    if (census->count++ == 0 || entry->modified < census->oldest_time) {
        census->oldest_time = entry->modified;
        snprintf(census->oldest, sizeof census->oldest, "%s", entry->path);
    }
}

typedef struct {
    CourseHash hash;
    size_t size;
    uint8_t bytes[];
} CacheEntry;

static void write_to_cache(void *data)
{
    const CacheEntry *entry = data;
    char path[PATH_SIZE];
    Error unused;
    Census census = {0};
    if (disk_user_path(path, FOLDER_CACHE, CACHE_FOLDER, &unused))
        disk_list(path, CACHE_SUFFIX, count_cached, &census);
    if (census.count >= CACHED_COURSES_MAX)
        disk_remove(census.oldest);
    if (cache_path(path, entry->hash, &unused))
        disk_write(path, entry->bytes, entry->size, 0, &unused);
}

static void add_to_cache(CourseHash hash, Bytes bytes)
{
    static const JobKind kind = {write_to_cache, .ordered = true};
    CacheEntry *entry = allocate(1, sizeof *entry + bytes.size);
    entry->hash = hash;
    entry->size = bytes.size;
    memcpy(entry->bytes, bytes.data, bytes.size);
    Job *job = job_start(&kind, entry);
    job_release(&job);
}

Course *shelf_add(Shelf *shelf, CourseHash hash, const char *name, const char *title, Bytes bytes,
                  Error *error)
{
    Course *course =
        shelf_find(shelf, hash, name, title); /* another session may have been quicker */
    if (course)
        return course;
    course = unpack(hash, name, title, bytes, error);
    if (course)
        add_to_cache(hash, bytes);
    return keep(shelf, course);
}
