/* Folders of downloaded files, each named by its hash. The calls block, so make them in a job. A
 * failure only costs a download, so none is reported. */
#pragma once

#include "shared/course/course.h"

typedef struct {
    const char *folder, *suffix;
    uint32_t files_max;
    size_t bytes_max; /* of one file */
} DiskCache;

/* Empty unless the file is there, and has that hash. */
Bytes disk_cache_read(const DiskCache *cache, CourseHash hash);
/* In a full folder, it replaces the oldest file. */
void disk_cache_save(const DiskCache *cache, CourseHash hash, Bytes bytes);
