/* The messages that download a file: a course, its hints, its art or a replay. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/course.h"

enum { CHUNK_BYTES = 1024, DOWNLOAD_BYTES_MAX = (1 << 24) - 1 };

typedef enum {
    DOWNLOAD_COURSE, /* its canonical bytes */
    DOWNLOAD_HINTS,
    DOWNLOAD_RECORD, /* the replay at the head of the people's board, or else of the bots' */
    DOWNLOAD_BEST,   /* the replay of the receiver's own best */
    DOWNLOAD_META,   /* its credits, its look and the hash of its art; since protocol 2 */
    DOWNLOAD_ART,    /* since protocol 2 */
    /* The replays of the cup's closest finish, whose course need not be the present one. Since
     * protocol 2. */
    DOWNLOAD_CLOSEST_FIRST,
    DOWNLOAD_CLOSEST_SECOND,
    DOWNLOAD_KIND_COUNT,
} DownloadKind;

/* A file that a client can download, about the room's present course. */
typedef struct {
    DownloadKind kind;
    CourseHash course;
} DownloadId;

typedef struct {
    DownloadId id;
    uint32_t total; /* bytes in the file; 0 if there is none */
    uint32_t offset;
    ByteSpan piece;
} DownloadChunk;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_download_id(BitStream *bits, DownloadId *id);
void serialize_download_chunk(BitStream *bits, DownloadChunk *chunk);
