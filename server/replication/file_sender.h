/* Downloads: files are sent to clients in chunks, at a pace that leaves room for the game. */
#pragma once

#include "protocol/peer_channel.h"
#include "server/room/hosted_course.h"

enum { CHUNKS_PER_TICK = 128 }; /* for one room */

/* A file's bytes, with a reference count. */
typedef struct {
    Bytes bytes;
    uint32_t holders;
} SharedBuffer;

/* Takes the bytes over. The caller is its first holder. */
SharedBuffer *shared_buffer_create(Bytes bytes);
/* The same with a copy of the bytes. */
SharedBuffer *shared_buffer_copy(Bytes bytes);
/* Accepts NULL. */
void shared_buffer_release(SharedBuffer *buffer);

/* The files of one course, encoded once for all the clients who ask. All zero is empty. */
typedef struct {
    Course *course;
    uint32_t record_version; /* of the course's boards, when DOWNLOAD_RECORD was copied */
    SharedBuffer *files[DOWNLOAD_KIND_COUNT];
} DownloadCache;

/* The file stays the cache's. NULL if there is none. Another course's files are dropped. */
SharedBuffer *download_cache_get(DownloadCache *cache, const HostedCourse *hosted,
                                 DownloadKind kind);
void download_cache_clear(DownloadCache *cache);

/* All zero is idle. */
typedef struct {
    SharedBuffer *buffer;
    DownloadId id;
    uint32_t sent;
} FileTransfer;

/* Replaces whatever was under way. With no buffer, tells the client that there is none. */
void file_transfer_begin(FileTransfer *transfer, DownloadId id, SharedBuffer *buffer,
                         PeerChannel *peer_channel);
void file_transfer_cancel(FileTransfer *transfer);
/* Sends what the client's connection has room for, and takes those chunks from `budget`. */
void file_transfer_advance(FileTransfer *transfer, PeerChannel *peer_channel, uint32_t *budget);
