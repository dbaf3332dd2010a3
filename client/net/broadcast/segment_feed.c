#include "client/net/broadcast/segment_feed.h"

#include <stdlib.h>
#include <string.h>

enum { FETCHED_AHEAD = 8, TRIES_MAX = 3, BYTES_HELD_MAX = 48 << 20 };

/* A segment comes each second. Asking a little sooner, and again shortly if there is none, keeps
 * the requests just behind the segments. */
static const double after_news_seconds = 0.95, retry_seconds = 0.3;
static const double quiet_after_seconds = 3, quiet_poll_seconds = 1;

static void forget(SegmentFeed *feed, HeldSegment *held)
{
    feed->bytes_held -= held->bytes.size;
    free(held->bytes.data);
    *held = (HeldSegment){0};
}

void segment_feed_destroy(SegmentFeed *feed)
{
    for (int i = 0; i < SEGMENTS_HELD_MAX; i++)
        forget(feed, &feed->held[i]);
}

bool segment_feed_index_request(SegmentFeed *feed, double now, BroadcastRequest *request)
{
    if (feed->index_asked || now < feed->index_due)
        return false;
    feed->index_asked = true;
    broadcast_index_path(request->path, feed->room);
    request->size_max = INDEX_BYTES_MAX;
    return true;
}

static bool read_index(const SegmentFeed *feed, const FetchResult *result, BroadcastIndex *index,
                       Error *error)
{
    if (result->ok)
        return broadcast_index_read(index, (ByteSpan){result->bytes, result->size}, error);
    const ErrorCode code = result->error.code;
    if (code == ERROR_REFUSED)
        return error_set_code(error, code,
                              "that server is private, and its host has not put it on air");
    if (code != ERROR_NOT_FOUND)
        return error_set_code(error, code, "the broadcast cannot be reached: %s",
                              result->error.text);
    if (feed->room[0])
        return error_set_code(error, ERROR_NOT_FOUND, "no room called \"%s\" is on air there",
                              feed->room);
    return error_set_code(error, ERROR_NOT_FOUND, "no room is on air there");
}

bool segment_feed_take_index(SegmentFeed *feed, const FetchResult *result, double now)
{
    feed->index_asked = false;
    feed->index_due = now + quiet_poll_seconds;
    BroadcastIndex index = {0};
    if (!read_index(feed, result, &index, &feed->trouble))
        return false;
    feed->trouble = (Error){0};
    /* One of several caches may still have an older index than the last. */
    const bool same = strcmp(index.stream, feed->index.stream) == 0;
    if (same ? index.next <= feed->index.next : strcmp(index.stream, feed->former_stream) == 0) {
        if (now < feed->advanced_at + quiet_after_seconds)
            feed->index_due = now + retry_seconds;
        return false;
    }
    if (!same) {
        segment_feed_destroy(feed);
        text_copy(feed->former_stream, sizeof feed->former_stream, feed->index.stream);
        feed->answer_is_stale = feed->segment_asked;
        feed->failures = 0;
        feed->wanted = index.next;
    }
    feed->index = index;
    feed->advanced_at = now;
    feed->index_due = now + (same ? after_news_seconds : retry_seconds);
    return !same;
}

static SegmentOutcome outcome_of(const SegmentFeed *feed, uint32_t number)
{
    const HeldSegment *held = &feed->held[number % SEGMENTS_HELD_MAX];
    if (held->number == number && held->outcome != SEGMENT_PENDING)
        return held->outcome;
    return number < feed->index.first ? SEGMENT_MISSING : SEGMENT_PENDING;
}

bool segment_feed_segment_request(SegmentFeed *feed, double now, BroadcastRequest *request)
{
    if (feed->segment_asked || feed->trouble.text[0] || now < feed->retry_at)
        return false;
    for (uint32_t number = feed->wanted;
         number < feed->index.next && number - feed->wanted < FETCHED_AHEAD; number++) {
        if (outcome_of(feed, number) != SEGMENT_PENDING)
            continue;
        if (number != feed->asked_number)
            feed->failures = 0;
        feed->segment_asked = true;
        feed->asked_number = number;
        broadcast_segment_path(request->path, feed->index.stream, number);
        request->size_max = SEGMENT_BYTES_MAX;
        return true;
    }
    return false;
}

static bool is_segment(const FetchResult *result, uint32_t number)
{
    Segment *segment = allocate(1, sizeof *segment);
    Error error;
    const bool valid = result->ok &&
                       segment_decode(segment, (ByteSpan){result->bytes, result->size}, &error) &&
                       segment->number == number;
    free(segment);
    return valid;
}

/* Keeps only those round the wanted one, which a seek may need all at once. */
static void make_room(SegmentFeed *feed)
{
    for (int i = 0; i < SEGMENTS_HELD_MAX; i++)
        if (llabs((long long)feed->held[i].number - feed->wanted) > FETCHED_AHEAD)
            forget(feed, &feed->held[i]);
}

void segment_feed_take_segment(SegmentFeed *feed, const FetchResult *result, double now)
{
    const bool stale = feed->answer_is_stale;
    feed->segment_asked = feed->answer_is_stale = false;
    if (stale)
        return;
    const uint32_t number = feed->asked_number;
    const bool valid = is_segment(result, number);
    if (!valid) {
        /* Where nothing answers, the index will say so before the tries are used up. */
        feed->retry_at = now + (result->status == 0 ? quiet_poll_seconds : retry_seconds);
        if (++feed->failures < TRIES_MAX)
            return;
    }
    if (feed->bytes_held > BYTES_HELD_MAX)
        make_room(feed);
    HeldSegment *held = &feed->held[number % SEGMENTS_HELD_MAX];
    forget(feed, held);
    *held = (HeldSegment){.number = number, .outcome = valid ? SEGMENT_READY : SEGMENT_MISSING};
    if (valid)
        held->bytes =
            (Bytes){memcpy(allocate(result->size, 1), result->bytes, result->size), result->size};
    feed->bytes_held += held->bytes.size;
}

SegmentOutcome segment_feed_get(SegmentFeed *feed, uint32_t number, Segment *segment)
{
    feed->wanted = number;
    const SegmentOutcome outcome = outcome_of(feed, number);
    if (outcome != SEGMENT_READY)
        return outcome;
    const Bytes bytes = feed->held[number % SEGMENTS_HELD_MAX].bytes;
    Error error;
    return segment_decode(segment, (ByteSpan){bytes.data, bytes.size}, &error) ? SEGMENT_READY
                                                                               : SEGMENT_MISSING;
}
