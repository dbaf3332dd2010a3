#include "client/net/download/disk_cache.h"

#include "shared/platform/file_system.h"

#include <stdio.h>
#include <stdlib.h>

static bool cache_path(char path[PATH_SIZE], const DiskCache *cache, CourseHash hash, Error *error)
{
    char text[COURSE_HASH_TEXT_SIZE];
    char name[64];
    text_format(name, sizeof name, "%s/%s%s", cache->folder, course_hash_text(text, hash),
                cache->suffix);
    return fs_user_path(path, FOLDER_CACHE, name, error);
}

Bytes disk_cache_read(const DiskCache *cache, CourseHash hash)
{
    char path[PATH_SIZE];
    Bytes bytes = {0};
    Error error;
    if (cache_path(path, cache, hash, &error) && fs_read(path, cache->bytes_max, &bytes, &error) &&
        course_hash_equal(course_hash_of(bytes.data, bytes.size), hash))
        return bytes;
    free(bytes.data);
    return (Bytes){0};
}

typedef struct {
    uint32_t count;
    double oldest_time;
    char oldest[PATH_SIZE];
} CacheUsage;

static void count_cached(void *context, const FileEntry *entry)
{
    CacheUsage *usage = context;
    if (usage->count++ == 0 || entry->modified < usage->oldest_time) {
        usage->oldest_time = entry->modified;
        snprintf(usage->oldest, sizeof usage->oldest, "%s", entry->path);
    }
}

void disk_cache_save(const DiskCache *cache, CourseHash hash, Bytes bytes)
{
    char path[PATH_SIZE];
    CacheUsage usage = {0};
    Error error;
    if (fs_user_path(path, FOLDER_CACHE, cache->folder, &error))
        fs_list(path, cache->suffix, count_cached, &usage);
    if (usage.count >= cache->files_max)
        fs_remove(usage.oldest);
    if (cache_path(path, cache, hash, &error))
        fs_write(path, bytes.data, bytes.size, 0, &error);
}
