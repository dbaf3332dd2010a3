#include "client/net/download/download.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void downloads_cancel(Downloads *downloads, DownloadKind kind)
{
    free(downloads->files[kind].bytes.data);
    downloads->files[kind] = (Download){0};
}

void downloads_cancel_all(Downloads *downloads)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        downloads_cancel(downloads, kind);
}

void downloads_begin(Downloads *downloads, DownloadId id)
{
    downloads_cancel(downloads, id.kind);
    downloads->files[id.kind] = (Download){.active = true, .id = id};
}

bool downloads_any_active(const Downloads *downloads)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        if (downloads->files[kind].active)
            return true;
    return false;
}

bool downloads_next_request(Downloads *downloads, double now, Message *request)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++) {
        Download *download = &downloads->files[kind];
        if (!download->active || download->requested)
            continue;
        download->requested = true;
        downloads->progressed = now;
        *request = (Message){MESSAGE_DOWNLOAD_REQUEST, .fetch = download->id};
        return true;
    }
    return false;
}

bool downloads_add(Downloads *downloads, const DownloadChunk *chunk, double now, Bytes *file)
{
    Download *download = &downloads->files[chunk->id.kind];
    downloads->progressed = now;
    Bytes *bytes = &download->bytes;
    if (!download->requested || !course_hash_equal(chunk->id.course, download->id.course))
        return false;
    if (chunk->offset == 0) { /* also when the tail of an abandoned download came first */
        bytes->size = 0;
        download->total = chunk->total;
    }
    if (chunk->offset != bytes->size || chunk->total != download->total ||
        chunk->piece.size > download->total - bytes->size)
        return false;
    /* Memory follows what has arrived, not what was announced. */
    bytes->data = reserve(bytes->data, &download->capacity, bytes->size + chunk->piece.size + 1, 1);
    memcpy(bytes->data + bytes->size, chunk->piece.bytes, chunk->piece.size);
    bytes->size += chunk->piece.size;
    if (bytes->size < download->total)
        return false;
    *file = *bytes;
    *download = (Download){0};
    return true;
}

double downloads_share(const Downloads *downloads, DownloadKind kind)
{
    const Download *download = &downloads->files[kind];
    return download->total > 0 ? (double)download->bytes.size / download->total : 0;
}
