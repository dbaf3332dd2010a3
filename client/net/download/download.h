/* File downloads from the server, one of each kind at a time. */
#pragma once

#include "protocol/codec/message.h"
#include "shared/platform/file_system.h"

typedef struct {
    bool active;
    bool requested; /* the server has been asked for it */
    DownloadId id;
    uint32_t total; /* 0 until the first chunk */
    Bytes bytes;
    size_t capacity;
} Download;

/* All zero is idle. */
typedef struct {
    Download files[DOWNLOAD_KIND_COUNT];
    double progressed; /* when a file was last requested, or a chunk arrived */
    bool narrow_path;  /* the network drops large datagrams, so optional files are not fetched */
} Downloads;

/* Replaces any download of that kind. */
void downloads_begin(Downloads *downloads, DownloadId id);
void downloads_cancel(Downloads *downloads, DownloadKind kind);
void downloads_cancel_all(Downloads *downloads);
bool downloads_any_active(const Downloads *downloads);

/* Takes the next request that has yet to be sent, if there is one. */
bool downloads_next_request(Downloads *downloads, double now, Message *request);

/* Returns true when the chunk completes its file, and the caller then owns `file`. That is empty
 * if the server has no such file. Chunks of other files are ignored. */
bool downloads_add(Downloads *downloads, const DownloadChunk *chunk, double now, Bytes *file);

/* How much of that file has arrived, from 0 to 1. */
double downloads_share(const Downloads *downloads, DownloadKind kind);
