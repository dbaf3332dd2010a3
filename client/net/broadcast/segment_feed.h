/* Keeps a broadcast's index fresh, fetches the segments that are wanted, and holds on to them. */
#pragma once

#include "client/net/broadcast/request.h"
#include "protocol/broadcast/segment.h"

enum { SEGMENTS_HELD_MAX = 1024 };

typedef enum { SEGMENT_PENDING, SEGMENT_READY, SEGMENT_MISSING } SegmentOutcome;

typedef struct {
    uint32_t number;
    SegmentOutcome outcome;
    Bytes bytes;
} HeldSegment;

/* Set `room`; the rest starts as zero. */
typedef struct {
    char room[NAME_SIZE];
    BroadcastIndex index; /* its stream is "" until one has come */
    Error trouble;        /* why the last request for the index failed; empty if it did not */
    double advanced_at;   /* when the index last had news */

    char former_stream[STREAM_ID_SIZE];
    bool index_asked;
    double index_due;

    uint32_t wanted; /* this and the next few are fetched */
    bool segment_asked, answer_is_stale;
    uint32_t asked_number;
    int failures; /* of that one */
    double retry_at;

    HeldSegment held[SEGMENTS_HELD_MAX];
    size_t bytes_held;
} SegmentFeed;

void segment_feed_destroy(SegmentFeed *feed);

/* Each returns whether there is something to fetch now. */
bool segment_feed_index_request(SegmentFeed *feed, double now, BroadcastRequest *request);
bool segment_feed_segment_request(SegmentFeed *feed, double now, BroadcastRequest *request);

/* Returns whether it is the index of a new stream, so that no earlier number means anything. */
bool segment_feed_take_index(SegmentFeed *feed, const FetchResult *result, double now);
void segment_feed_take_segment(SegmentFeed *feed, const FetchResult *result, double now);

/* Decodes the segment if it is here, and otherwise has it fetched. Its spans last until the feed
 * next takes something. */
SegmentOutcome segment_feed_get(SegmentFeed *feed, uint32_t number, Segment *segment);
