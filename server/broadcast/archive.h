/* The segments that viewers can fetch, and those that are still held back by a delay. It has no
 * lock of its own. Times are seconds on a steady clock. */
#pragma once

#include "protocol/broadcast/index.h"
#include "server/broadcast/recorder.h"
#include "server/settings.h"

enum {
    ARCHIVE_REWIND_SEGMENTS = 600, /* of each stream, besides those that are held back */
    ARCHIVE_STREAM_BYTES_MAX = 32 << 20,
};

/* What the host has chosen for a stream. */
typedef struct {
    char id[STREAM_ID_SIZE];
    char room[NAME_SIZE];
    uint32_t delay_seconds;
    bool is_first_room;
    bool for_all; /* even for visitors who cannot reach the game */
} StreamDef;

typedef struct {
    RecordedSegment recorded;
    double added;
    uint32_t delay_seconds; /* as it was added: a shorter one later does not bring it out early */
} ArchivedSegment;

typedef struct {
    StreamDef def;
    ArchivedSegment *segments; /* from the number `first` on */
    size_t count, capacity, bytes;
    uint32_t first;
    size_t released; /* how many of them may be served */
} ArchivedStream;

/* All zero is empty. */
typedef struct {
    ArchivedStream streams[ROOMS_MAX];
    size_t count;
} Archive;

void archive_clear(Archive *archive);

/* Makes these the streams, in this order. Those that it had keep their segments. */
void archive_set_streams(Archive *archive, const StreamDef *defs, size_t count);
/* Takes over the stream's next segment, and drops its oldest ones if it is past a limit. */
void archive_add(ArchivedStream *stream, RecordedSegment segment, double now);
/* Lets out the segments whose delay is over. The functions below see no others. */
void archive_release(Archive *archive, double now);

BroadcastIndex archive_index(const ArchivedStream *stream);
/* NULL unless it is kept and released. */
const Bytes *archive_segment(const ArchivedStream *stream, uint32_t number);
/* The newest released segment whose course has a level, meta file or art of that hash, or NULL. */
const RecordedSegment *archive_find_file(const ArchivedStream *stream, CourseHash hash);
