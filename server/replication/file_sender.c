#include "server/replication/file_sender.h"

#include "shared/base/memory.h"

#include <stdlib.h>

/* More in flight would only queue behind ENet's own window, and delay reliable news. */
enum { IN_FLIGHT_MAX = 32 * CHUNK_BYTES };

SharedBuffer *shared_buffer_create(Bytes bytes)
{
    SharedBuffer *buffer = allocate(1, sizeof *buffer);
    *buffer = (SharedBuffer){bytes, 1};
    return buffer;
}

void shared_buffer_release(SharedBuffer *buffer)
{
    if (!buffer || --buffer->holders > 0)
        return;
    free(buffer->bytes.data);
    free(buffer);
}

SharedBuffer *shared_buffer_retain(SharedBuffer *buffer)
{
    if (buffer)
        buffer->holders++;
    return buffer;
}

void file_transfer_cancel(FileTransfer *transfer)
{
    shared_buffer_release(transfer->buffer);
    *transfer = (FileTransfer){0};
}

void file_transfer_begin(FileTransfer *transfer, DownloadId id, SharedBuffer *buffer,
                         PeerChannel *peer_channel)
{
    if (!shared_buffer_retain(buffer))
        peer_channel_send(peer_channel, &(Message){MESSAGE_DOWNLOAD_CHUNK, .chunk = {.id = id}});
    file_transfer_cancel(transfer);
    *transfer = (FileTransfer){buffer, id, 0};
}

void file_transfer_advance(FileTransfer *transfer, PeerChannel *peer_channel, uint32_t *budget)
{
    while (transfer->buffer && *budget > 0 &&
           transport_backlog(peer_channel->transport, peer_channel->peer) < IN_FLIGHT_MAX) {
        const Bytes *whole = &transfer->buffer->bytes;
        const size_t left = whole->size - transfer->sent;
        const ByteSpan piece = {whole->data + transfer->sent,
                                left < CHUNK_BYTES ? left : CHUNK_BYTES};
        peer_channel_send(peer_channel, &(Message){MESSAGE_DOWNLOAD_CHUNK,
                                                   .chunk = {transfer->id, (uint32_t)whole->size,
                                                             transfer->sent, piece}});
        --*budget;
        transfer->sent += (uint32_t)piece.size;
        if (piece.size == left)
            file_transfer_cancel(transfer);
    }
}
