/* One file arriving from the server. */
#pragma once

#include "protocol/codec/message.h"
#include "shared/platform/file_system.h"

/* All zero is idle. */
typedef struct {
    bool active;
    DownloadId id;
    uint32_t total; /* 0 until the first chunk */
    Bytes bytes;
    size_t capacity;
} Download;

/* Forgets what was under way, and returns the message that asks for `id`. */
Message download_begin(Download *download, DownloadId id);
void download_cancel(Download *download);

/* Returns true when the chunk completes the file, which is then in `bytes` until the download is
 * cancelled. It is empty if the server has none. Chunks of other files are ignored. */
bool download_add(Download *download, const DownloadChunk *chunk);

/* 0..1. */
double download_share(const Download *download);
