/* Files on their way to clients, in chunks, at a pace that leaves room for the game. */
#pragma once

#include "protocol/peer_channel.h"
#include "shared/platform/file_system.h"

typedef struct {
    Bytes bytes;
    uint32_t holders;
} SharedBuffer;

/* Takes the bytes over. The caller is its first holder. */
SharedBuffer *shared_buffer_create(Bytes bytes);
/* Accepts NULL. */
void shared_buffer_release(SharedBuffer *buffer);
/* Adds a holder, and returns it. Accepts NULL. */
SharedBuffer *shared_buffer_retain(SharedBuffer *buffer);

/* All zero is idle. */
typedef struct {
    SharedBuffer *buffer;
    DownloadId id;
    uint32_t sent;
} FileTransfer;

/* Replaces whatever was under way. With no parcel, tells the client that there is none. */
void file_transfer_begin(FileTransfer *transfer, DownloadId id, SharedBuffer *buffer,
                         PeerChannel *peer_channel);
void file_transfer_cancel(FileTransfer *transfer);
/* Sends what the client's link has room for, and takes those chunks from `budget`. */
void file_transfer_advance(FileTransfer *transfer, PeerChannel *peer_channel, uint32_t *budget);
