/* One file arriving from the server. */
#pragma once

#include "protocol/message.h"
#include "shared/base/disk.h"

/* All zero is idle. */
typedef struct {
    bool active;
    ParcelId id;
    uint32_t total; /* 0 until the first chunk */
    Bytes bytes;
    size_t capacity;
} Download;

/* Forgets what was under way, and returns the message that asks for `id`. */
Message download_begin(Download *download, ParcelId id);
void download_cancel(Download *download);

/* Returns true when the chunk completes the file, which is then in `bytes` until the download is
 * cancelled. It is empty if the server has none. Chunks of other files are ignored. */
bool download_add(Download *download, const Chunk *chunk);

/* 0..1. */
double download_share(const Download *download);
