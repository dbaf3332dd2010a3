/* A segment of a broadcast: about a second of the confirmed inputs of a room's runs, from which a
 * viewer steps them itself. docs/protocol.md has the bytes. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/replay/input_track.h"

enum {
    SEGMENT_FORMAT = 1,
    SEGMENT_TICKS =
        TICK_HZ,           /* at most: a new round, or a server that goes to rest, ends one early */
    SEGMENT_KEY_EVERY = 5, /* each segment whose number is a multiple of this is a key segment */
    SEGMENT_CLIPS_MAX = 128,
    SEGMENT_BYTES_MAX = 4 << 20, /* more than the fullest one takes */
    CLIP_TICKS_MAX = 512,        /* a run whose inputs were late catches up within one clip */
};

/* A run's part of a segment. A run is on air for as long as each segment has a clip of it, and
 * each clip goes on from the tick at which the last ended. */
typedef struct {
    uint32_t run;    /* names the run within the stream, from 1; a restart is a new run */
    uint32_t start;  /* the room's tick at which the run starts, which may be yet to come */
    uint32_t first;  /* the run's ticks before this clip */
    uint32_t ticks;  /* in this clip; 0 while it waits for its start or its inputs, or is over */
    uint8_t seats;   /* as its level has */
    ByteSpan inputs; /* see clip_inputs */

    /* As the segment ends. */
    bool entrant;           /* it is in the heat */
    uint16_t place, points; /* as in Standing */
    bool replaced;          /* it was restarted or left during the segment */

    /* A viewer can take the run up here. A run's first clip opens, as do all in a key segment. */
    bool opens;
    PlayerInfo players[SEATS_MAX]; /* NO_SLOT and no name where a player has left the team */
    ByteSpan state;                /* game_save at `first`, exact; empty if `first` is 0 */

    /* The clip's last tick finishes the run. */
    bool finishes;
    uint32_t time_ms;
    uint64_t hash; /* the server's game_hash of the finished state */
} Clip;

typedef struct {
    uint32_t number; /* within its stream, from 0 */
    uint32_t tick;   /* the room's, as it begins: where the one before ended */
    uint32_t ticks;
    bool key;        /* every clip opens. A round's first segment is a key segment too */
    Round round;     /* as it ends, without `entrant`. A segment lies within one round */
    CourseHash meta; /* course_hash_of the course's meta file (shared/course/meta.h) */
    uint16_t ranked; /* how many runs the room ranks, on air or not */
    uint32_t clip_count;
    Clip clips[SEGMENT_CLIPS_MAX]; /* a restarted run comes before the one that replaces it */
} Segment;

/* The fields must be within their limits. The segment is not changed. The caller frees the bytes.
 */
Bytes segment_encode(Segment *segment);
/* The bytes need not be trusted, and must outlive the clips' spans. What depends on the level is
 * left to the caller: that `seats` is its number, and that game_load takes `state`. */
bool segment_decode(Segment *segment, ByteSpan bytes, Error *error);

/* Tick 0 of the track is the run's tick `first`. The caller destroys it. */
InputTrack clip_inputs(const Clip *clip);
