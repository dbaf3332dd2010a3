#include "client/net/download.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void download_cancel(Download *download)
{
    free(download->bytes.data);
    *download = (Download){0};
}

Message download_begin(Download *download, DownloadId id)
{
    download_cancel(download);
    *download = (Download){.active = true, .id = id};
    return (Message){MESSAGE_DOWNLOAD_REQUEST, .fetch = id};
}

bool download_add(Download *download, const DownloadChunk *chunk)
{
    Bytes *bytes = &download->bytes;
    if (!download->active || !course_hash_equal(chunk->id.course, download->id.course))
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
    download->active = bytes->size < download->total;
    return !download->active;
}

double download_share(const Download *download)
{
    return download->total > 0 ? (double)download->bytes.size / download->total : 0;
}
