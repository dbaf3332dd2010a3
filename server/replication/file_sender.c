#include "server/replication/file_sender.h"

#include "protocol/codec/hints_codec.h"
#include "shared/base/memory.h"
#include "shared/course/level_writer.h"
#include "shared/course/meta.h"

#include <stdlib.h>
#include <string.h>

/* More in flight would only queue behind the transport's own window, and delay other messages. */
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

void download_cache_clear(DownloadCache *cache)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        shared_buffer_release(cache->files[kind]);
    course_release(cache->course);
    *cache = (DownloadCache){0};
}

SharedBuffer *shared_buffer_copy(Bytes bytes)
{
    return shared_buffer_create(bytes_copy(bytes.data, bytes.size));
}

static SharedBuffer *encode_file(const HostedCourse *hosted, DownloadKind kind)
{
    const Bytes *record = &hosted->boards->records.record_replay;
    Bytes bytes;
    if (kind == DOWNLOAD_COURSE)
        bytes.data = level_bytes_write(&hosted->course->level, &bytes.size);
    else if (kind == DOWNLOAD_HINTS)
        bytes = hints_encode(&hosted->course->hints);
    else if (kind == DOWNLOAD_RECORD && record->data && record->size <= DOWNLOAD_BYTES_MAX)
        bytes = bytes_copy(record->data, record->size);
    else if (kind == DOWNLOAD_META)
        bytes = course_meta_write(hosted->course);
    else if (kind == DOWNLOAD_ART && hosted->course->art.data)
        bytes = bytes_copy(hosted->course->art.data, hosted->course->art.size);
    else
        return NULL;
    return shared_buffer_create(bytes);
}

SharedBuffer *download_cache_get(DownloadCache *cache, const HostedCourse *hosted,
                                 DownloadKind kind)
{
    if (cache->course != hosted->course) {
        download_cache_clear(cache);
        cache->course = course_retain(hosted->course);
    }
    if (cache->record_version != hosted->boards->record_version) {
        cache->record_version = hosted->boards->record_version;
        shared_buffer_release(cache->files[DOWNLOAD_RECORD]);
        cache->files[DOWNLOAD_RECORD] = NULL;
    }
    if (!cache->files[kind])
        cache->files[kind] = encode_file(hosted, kind);
    return cache->files[kind];
}

void file_transfer_cancel(FileTransfer *transfer)
{
    shared_buffer_release(transfer->buffer);
    *transfer = (FileTransfer){0};
}

void file_transfer_begin(FileTransfer *transfer, DownloadId id, SharedBuffer *buffer,
                         PeerChannel *peer_channel)
{
    if (buffer)
        buffer->holders++;
    else
        peer_channel_send(peer_channel, &(Message){MESSAGE_DOWNLOAD_CHUNK, .chunk = {.id = id}});
    file_transfer_cancel(transfer);
    *transfer = (FileTransfer){buffer, id, 0};
}

void file_transfer_advance(FileTransfer *transfer, PeerChannel *peer_channel, uint32_t *budget)
{
    /* Nobody waits for art, so it leaves most of the room's budget and of the link to the rest. */
    const bool is_art = transfer->id.kind == DOWNLOAD_ART;
    const uint32_t spared = is_art ? CHUNKS_PER_TICK * 3 / 4 : 0;
    const size_t in_flight_max = is_art ? IN_FLIGHT_MAX / 4 : IN_FLIGHT_MAX;
    while (transfer->buffer && *budget > spared &&
           transport_backlog(peer_channel->transport, peer_channel->peer) < in_flight_max) {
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
