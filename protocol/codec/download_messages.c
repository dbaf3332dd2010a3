#include "protocol/codec/download_messages.h"

void serialize_download_id(BitStream *bits, DownloadId *id)
{
    const uint32_t kind = bits_word(bits, id->kind, 8);
    bits->failed |= kind >= DOWNLOAD_KIND_COUNT;
    id->kind = (DownloadKind)kind;
    bits_bytes(bits, id->course.bytes, sizeof id->course.bytes);
}

void serialize_download_chunk(BitStream *bits, DownloadChunk *chunk)
{
    serialize_download_id(bits, &chunk->id);
    chunk->total = bits_up_to(bits, chunk->total, DOWNLOAD_BYTES_MAX);
    chunk->offset = bits_up_to(bits, chunk->offset, DOWNLOAD_BYTES_MAX);
    bits_span(bits, &chunk->piece);
}
