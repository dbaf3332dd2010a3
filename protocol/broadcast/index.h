/* A broadcast's index, which says what segments there are, and the paths of its files. Each path
 * starts with "/", and is taken from the site's front page. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/course.h"

enum {
    STREAM_ID_SIZE = 17, /* 16 hexadecimal digits */
    INDEX_LISTED = 10,   /* the newest segments, whose paths the JSON spells out */
    INDEX_BYTES_MAX = 64 << 10,
    BROADCAST_PATH_SIZE = 128,
};

/* A stream is one room's row of segments. A restart, or going off air and on again, begins a new
 * one with another id, so no path ever names two things. */
typedef struct {
    char room[NAME_SIZE];
    char stream[STREAM_ID_SIZE];
    uint32_t first; /* the oldest segment that is kept: a key segment */
    uint32_t next;  /* the one after the newest. There are none while it equals `first` */
    uint32_t delay_seconds;
} BroadcastIndex;

/* One line of JSON, which the caller frees. */
char *broadcast_index_write(const BroadcastIndex *index);
bool broadcast_index_read(BroadcastIndex *index, ByteSpan json, Error *error);

/* Each returns `out`. The room's name is percent-encoded; an empty one means the first room. */
const char *broadcast_index_path(char out[BROADCAST_PATH_SIZE], const char *room);
const char *broadcast_segment_path(char out[BROADCAST_PATH_SIZE], const char *stream,
                                   uint32_t number);
/* A course's canonical bytes, its meta file or its art: whichever has that course_hash_of. */
const char *broadcast_file_path(char out[BROADCAST_PATH_SIZE], CourseHash hash);
