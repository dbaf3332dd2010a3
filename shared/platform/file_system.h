/* Paths, folders, and whole-file reads and atomic writes. Errors name the path, and have a code. */
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"

#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 };

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_CACHE } UserFolder;

/* "FOLDER/NAME". Fails if that is too long. `out` may be `folder`. */
bool fs_join(char out[PATH_SIZE], const char *folder, const char *name, Error *error);
/* The folder part of `path`. It does not look at the disk. */
void fs_parent(char out[PATH_SIZE], const char *path);
/* The path of `name` in Hawser's subfolder of one of the user's XDG folders. It creates nothing. */
bool fs_user_path(char out[PATH_SIZE], UserFolder folder, const char *name, Error *error);

/* Also creates missing parents. Only the owner can open the new folders. */
bool fs_make_folder(const char *path, Error *error);
bool fs_exists(const char *path);
/* Succeeds if the file is already gone. */
bool fs_remove(const char *path);

/* Refuses a file of over `max` bytes without reading it. */
bool fs_read(const char *path, size_t max, Bytes *bytes, Error *error);

typedef enum {
    WRITE_DURABLY = 1 << 0,   /* it survives a power cut once the call returns */
    WRITE_PRIVATELY = 1 << 1, /* only its owner can read it */
    WRITE_IF_NEW = 1 << 2,    /* a file that is already there stays, which counts as success */
    WRITE_AS_OUTPUT = 1 << 3, /* the user named it: no folder is made, and its permissions count */
} WriteFlag;

/* Makes its folder if need be. Readers see the old file or the new one, never a part, and a
 * failure leaves the old one. A symbolic link stays, and what it leads to is written. */
bool fs_write(const char *path, const void *data, size_t size, unsigned flags, Error *error);
/* Whether `path` leads to what can be written to but not replaced: a device, a FIFO, or an open
 * descriptor such as /dev/stdout. */
bool fs_is_stream(const char *path);

typedef struct {
    const char *name, *path; /* valid during the call */
    uint64_t size;
    double modified; /* seconds since 1970 */
} FileEntry;

/* Visits the files in `folder` whose names end in `suffix`, by name. A missing folder has none. */
void fs_list(const char *folder, const char *suffix,
             void (*visit)(void *context, const FileEntry *entry), void *context);
