#include "client/net/course_cache.h"

#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/platform/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_FOLDER "courses"
#define CACHE_SUFFIX ".course"

void course_cache_clear(CourseCache *course_cache)
{
    for (int i = 0; i < LOADED_COURSES_MAX; i++)
        course_release(course_cache->courses[i]);
    *course_cache = (CourseCache){0};
}

static Course *keep(CourseCache *course_cache, Course *course)
{
    if (!course)
        return NULL;
    Course **place = &course_cache->courses[course_cache->added++ % LOADED_COURSES_MAX];
    course_release(*place);
    *place = course;
    return course_retain(course);
}

static bool cache_path(char path[PATH_SIZE], CourseHash hash, Error *error)
{
    char text[COURSE_HASH_TEXT_SIZE];
    char name[64];
    text_format(name, sizeof name, CACHE_FOLDER "/%s" CACHE_SUFFIX, course_hash_text(text, hash));
    return fs_user_path(path, FOLDER_CACHE, name, error);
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
    if (!cache_path(path, hash, &unused) || !fs_read(path, LEVEL_BYTES_MAX, &bytes, &unused))
        return NULL;
    Course *course = unpack(hash, name, title, bytes, &unused);
    free(bytes.data);
    return course;
}

Course *course_cache_find(CourseCache *course_cache, CourseHash hash, const char *name,
                          const char *title)
{
    for (int i = 0; i < LOADED_COURSES_MAX; i++)
        if (course_cache->courses[i] && course_hash_equal(course_cache->courses[i]->hash, hash))
            return course_retain(course_cache->courses[i]);
    Course *builtin = catalogue_builtin(name);
    if (builtin && course_hash_equal(builtin->hash, hash))
        return keep(course_cache, builtin);
    course_release(builtin);
    return keep(course_cache, from_cache(hash, name, title));
}

typedef struct {
    uint32_t count;
    double oldest_time;
    char oldest[PATH_SIZE];
} Census;

static void count_cached(void *context, const FileEntry *entry)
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
    if (fs_user_path(path, FOLDER_CACHE, CACHE_FOLDER, &unused))
        fs_list(path, CACHE_SUFFIX, count_cached, &census);
    if (census.count >= CACHED_COURSES_MAX)
        fs_remove(census.oldest);
    if (cache_path(path, entry->hash, &unused))
        fs_write(path, entry->bytes, entry->size, 0, &unused);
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

Course *course_cache_add(CourseCache *course_cache, CourseHash hash, const char *name,
                         const char *title, Bytes bytes, Error *error)
{
    Course *course = course_cache_find(course_cache, hash, name,
                                       title); /* another session may have been quicker */
    if (course)
        return course;
    course = unpack(hash, name, title, bytes, error);
    if (course)
        add_to_cache(hash, bytes);
    return keep(course_cache, course);
}
