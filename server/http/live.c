#include "server/http/live.h"

#include "server/broadcast/broadcaster.h"
#include "shared/course/level_writer.h"
#include "shared/course/meta.h"
#include "shared/platform/clock.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* A viewer keeps the server awake, as a spectator does, for this long after asking for an index. */
static const double viewer_seconds = 5;

struct Live {
    Server *server;
    Broadcaster *broadcaster;
    _Atomic double last_viewed;
    uv_mutex_t lock; /* of the rest */
    Archive archive;
    void (*wake)(void *context);
    void *wake_context;
};

/* A reader may hold the lock while preempted. A tick does not wait for it: the next will deliver.
 */
static void deliver(Live *live)
{
    if (!broadcaster_has_news(live->broadcaster) || uv_mutex_trylock(&live->lock) != 0)
        return;
    broadcaster_deliver(live->broadcaster, &live->archive, clock_seconds());
    uv_mutex_unlock(&live->lock);
}

static void after_tick(void *context)
{
    Live *live = context;
    broadcaster_update(live->broadcaster);
    deliver(live);
}

Live *live_create(Server *server)
{
    Live *live = allocate(1, sizeof *live);
    live->server = server;
    live->broadcaster = broadcaster_create(server);
    live->last_viewed = clock_seconds() - viewer_seconds;
    uv_mutex_init(&live->lock);
    deliver(live);
    server->tick_observer = (TickObserver){after_tick, live};
    return live;
}

void live_destroy(Live *live)
{
    live->server->tick_observer = (TickObserver){0};
    broadcaster_destroy(live->broadcaster);
    archive_clear(&live->archive);
    uv_mutex_destroy(&live->lock);
    free(live);
}

void live_set_waker(Live *live, void (*wake)(void *context), void *context)
{
    uv_mutex_lock(&live->lock);
    live->wake = wake;
    live->wake_context = context;
    uv_mutex_unlock(&live->lock);
}

bool live_is_idle(const Live *live)
{
    return broadcaster_is_idle(live->broadcaster) &&
           clock_seconds() >= live->last_viewed + viewer_seconds;
}

/* The streams that one visitor may see, while the lock is held. */
typedef struct {
    const ArchivedStream *items[ROOMS_MAX];
    size_t count;
} VisibleStreams;

static VisibleStreams lock_streams(Live *live, bool may_watch)
{
    uv_mutex_lock(&live->lock);
    archive_release(&live->archive, clock_seconds());
    VisibleStreams streams = {0};
    for (size_t i = 0; i < live->archive.count; i++)
        if (may_watch || live->archive.streams[i].def.for_all)
            streams.items[streams.count++] = &live->archive.streams[i];
    return streams;
}

bool live_is_on_air(Live *live, const char *room, bool may_watch)
{
    bool on_air = false;
    const VisibleStreams streams = lock_streams(live, may_watch);
    for (size_t i = 0; i < streams.count; i++)
        on_air = on_air || strcmp(streams.items[i]->def.room, room) == 0;
    uv_mutex_unlock(&live->lock);
    return on_air;
}

/* It is never cached, as a segment that is missing now may be there in a moment. */
static HttpReply no_such_file(FILE *body)
{
    return http_text_reply(body, MHD_HTTP_NOT_FOUND, "No broadcast has that file now.");
}

static HttpReply immutable(FILE *body, Bytes bytes)
{
    fwrite(bytes.data, 1, bytes.size, body);
    return (HttpReply){
        .code = MHD_HTTP_OK, .type = "application/octet-stream", .cache = CACHE_FOR_EVER};
}

static void note_viewer(Live *live)
{
    const double now = clock_seconds();
    if (now - atomic_exchange(&live->last_viewed, now) > viewer_seconds / 2 && live->wake)
        live->wake(live->wake_context);
}

/* `name` is what follows the prefix. */
static bool is_index_of(const char *name, const StreamDef *def)
{
    const size_t length = strlen(def->room);
    return (strncmp(name, def->room, length) == 0 && strcmp(name + length, "/index.json") == 0) ||
           (def->is_first_room && strcmp(name, "index.json") == 0);
}

static HttpReply serve_index(Live *live, const char *name, bool may_watch, FILE *body)
{
    BroadcastIndex index = {0};
    const VisibleStreams streams = lock_streams(live, may_watch);
    for (size_t i = 0; i < streams.count; i++)
        if (is_index_of(name, &streams.items[i]->def))
            index = archive_index(streams.items[i]);
    if (index.stream[0])
        note_viewer(live);
    uv_mutex_unlock(&live->lock);

    HttpReply reply = {.code = MHD_HTTP_OK, .type = "application/json"};
    if (index.stream[0]) {
        char *json = broadcast_index_write(&index);
        fprintf(body, "%s\n", json);
        free(json);
    } else if (may_watch) {
        reply = http_text_reply(body, MHD_HTTP_NOT_FOUND, "No room of that name is on air.");
    } else {
        return http_text_reply(body, MHD_HTTP_FORBIDDEN,
                               "This server's game is private. Its host can put it on air with "
                               "--broadcast yes.");
    }
    reply.cache = CACHE_FOR_A_SECOND;
    return reply;
}

/* A path is compared with the one that the index gives, so a file has no second name under which
 * a cache would miss it. */
static HttpReply serve_segment(Live *live, const char *path, bool may_watch, FILE *body)
{
    const uint32_t number = (uint32_t)strtoul(strrchr(path, '/') + 1, NULL, 10);
    const Bytes *bytes = NULL;
    const VisibleStreams streams = lock_streams(live, may_watch);
    for (size_t i = 0; i < streams.count; i++) {
        char own[BROADCAST_PATH_SIZE];
        if (strcmp(path, broadcast_segment_path(own, streams.items[i]->def.id, number)) == 0)
            bytes = archive_segment(streams.items[i], number);
    }
    const HttpReply reply = bytes ? immutable(body, *bytes) : no_such_file(body);
    uv_mutex_unlock(&live->lock);
    return reply;
}

static HttpReply write_file(const Course *course, CourseHash hash, FILE *body)
{
    if (course->art.data && course_hash_equal(hash, course->art_hash))
        return immutable(body, course->art);
    Bytes bytes;
    if (course_hash_equal(hash, course->hash))
        bytes.data = level_bytes_write(&course->level, &bytes.size);
    else
        bytes = course_meta_write(course);
    const HttpReply reply = immutable(body, bytes);
    free(bytes.data);
    return reply;
}

/* A course can be large, so it is written after the lock is let go. */
static HttpReply serve_file(Live *live, CourseHash hash, bool may_watch, FILE *body)
{
    const RecordedSegment *segment = NULL;
    const VisibleStreams streams = lock_streams(live, may_watch);
    for (size_t i = 0; !segment && i < streams.count; i++)
        segment = archive_find_file(streams.items[i], hash);
    Course *course = segment ? course_retain(segment->course) : NULL;
    uv_mutex_unlock(&live->lock);
    const HttpReply reply = course ? write_file(course, hash, body) : no_such_file(body);
    course_release(course);
    return reply;
}

static bool read_file_path(const char *path, CourseHash *hash)
{
    const char *name = strrchr(path, '/') + 1;
    char own[BROADCAST_PATH_SIZE];
    return course_hash_parse(hash, name) && strcmp(path, broadcast_file_path(own, *hash)) == 0;
}

HttpReply live_answer(Live *live, const char *path, bool may_watch, FILE *body)
{
    CourseHash hash = {0};
    if (strcmp(strrchr(path, '/'), "/index.json") == 0)
        return serve_index(live, path + strlen(LIVE_PREFIX), may_watch, body);
    if (read_file_path(path, &hash))
        return serve_file(live, hash, may_watch, body);
    return serve_segment(live, path, may_watch, body);
}
