#include "server/broadcast/archive.h"

#include <stdlib.h>
#include <string.h>

static void clear_stream(ArchivedStream *stream)
{
    for (size_t i = 0; i < stream->count; i++)
        recorded_segment_clear(&stream->segments[i].recorded);
    free(stream->segments);
}

void archive_clear(Archive *archive)
{
    archive_set_streams(archive, NULL, 0);
}

void archive_set_streams(Archive *archive, const StreamDef *defs, size_t count)
{
    Archive next = {.count = count};
    for (size_t i = 0; i < archive->count; i++) {
        size_t at = 0;
        while (at < count && strcmp(defs[at].id, archive->streams[i].def.id) != 0)
            at++;
        if (at < count)
            next.streams[at] = archive->streams[i];
        else
            clear_stream(&archive->streams[i]);
    }
    for (size_t i = 0; i < count; i++)
        next.streams[i].def = defs[i];
    *archive = next;
}

static void release_due(ArchivedStream *stream, double now)
{
    for (; stream->released < stream->count; stream->released++) {
        const ArchivedSegment *segment = &stream->segments[stream->released];
        if (now < segment->added + max_real(segment->delay_seconds, stream->def.delay_seconds))
            return;
    }
}

void archive_release(Archive *archive, double now)
{
    for (size_t i = 0; i < archive->count; i++)
        release_due(&archive->streams[i], now);
}

/* Up to the next key segment, so that a viewer can start at the oldest that is left. */
static void drop_oldest(ArchivedStream *stream)
{
    for (size_t i = 0; i < SEGMENT_KEY_EVERY; i++) {
        stream->bytes -= stream->segments[i].recorded.bytes.size;
        recorded_segment_clear(&stream->segments[i].recorded);
    }
    stream->first += SEGMENT_KEY_EVERY;
    stream->count -= SEGMENT_KEY_EVERY;
    stream->released -= stream->released < SEGMENT_KEY_EVERY ? stream->released : SEGMENT_KEY_EVERY;
    memmove(stream->segments, stream->segments + SEGMENT_KEY_EVERY,
            stream->count * sizeof *stream->segments);
}

/* Each reload imports the courses again, and the stream would otherwise keep every copy. */
static void share_course(const ArchivedStream *stream, RecordedSegment *segment)
{
    const RecordedSegment *last =
        stream->count > 0 ? &stream->segments[stream->count - 1].recorded : NULL;
    if (!last || last->course == segment->course ||
        !course_hash_equal(last->course->hash, segment->course->hash) ||
        !course_hash_equal(last->course->art_hash, segment->course->art_hash) ||
        !course_hash_equal(last->meta, segment->meta))
        return;
    course_release(segment->course);
    segment->course = course_retain(last->course);
}

void archive_add(ArchivedStream *stream, RecordedSegment segment, double now)
{
    share_course(stream, &segment);
    stream->segments =
        reserve(stream->segments, &stream->capacity, stream->count + 1, sizeof *stream->segments);
    stream->segments[stream->count++] = (ArchivedSegment){segment, now, stream->def.delay_seconds};
    stream->bytes += segment.bytes.size;
    release_due(stream, now);
    while (stream->released >= ARCHIVE_REWIND_SEGMENTS + SEGMENT_KEY_EVERY ||
           (stream->bytes > ARCHIVE_STREAM_BYTES_MAX && stream->count > SEGMENT_KEY_EVERY))
        drop_oldest(stream);
}

BroadcastIndex archive_index(const ArchivedStream *stream)
{
    BroadcastIndex index = {.first = stream->first,
                            .next = stream->first + (uint32_t)stream->released,
                            .delay_seconds = stream->def.delay_seconds};
    text_copy(index.room, sizeof index.room, stream->def.room);
    text_copy(index.stream, sizeof index.stream, stream->def.id);
    return index;
}

const Bytes *archive_segment(const ArchivedStream *stream, uint32_t number)
{
    if (number < stream->first || number - stream->first >= stream->released)
        return NULL;
    return &stream->segments[number - stream->first].recorded.bytes;
}

const RecordedSegment *archive_find_file(const ArchivedStream *stream, CourseHash hash)
{
    for (size_t i = stream->released; i > 0; i--) {
        const RecordedSegment *segment = &stream->segments[i - 1].recorded;
        const Course *course = segment->course;
        if (course_hash_equal(hash, course->hash) || course_hash_equal(hash, segment->meta) ||
            (course->art.data && course_hash_equal(hash, course->art_hash)))
            return segment;
    }
    return NULL;
}
