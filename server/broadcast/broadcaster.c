#include "server/broadcast/broadcaster.h"

#include "server/clients/room_access.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Room *room;
    StreamDef def;
    Recorder *recorder;
    RecordedSegment *waiting; /* for broadcaster_deliver */
    size_t waiting_count, waiting_capacity;
} LiveStream;

struct Broadcaster {
    const Server *server;
    LiveStream streams[ROOMS_MAX];
    size_t count;
    bool has_news;
};

static BroadcastSettings own_settings(const ServerSettings *settings, const Room *room)
{
    const RoomSettings *own = server_settings_room(settings, room->name);
    return own ? own->broadcast : (BroadcastSettings){0};
}

/* A "yes" for the server does not open a room that is closed to spectators: only its own does. */
static bool is_on_air(const Server *server, const Room *room)
{
    const OnAir own = own_settings(&server->settings, room).on_air;
    const OnAir general = server->settings.broadcast.on_air;
    if (own != ON_AIR_AUTO)
        return own == ON_AIR_YES;
    return (general == ON_AIR_AUTO ? !server->settings.password.set : general == ON_AIR_YES) &&
           room_access_anybody_may_watch(server, room);
}

static void end_stream(Broadcaster *broadcaster, size_t index)
{
    LiveStream *stream = &broadcaster->streams[index];
    recorder_destroy(stream->recorder);
    for (size_t i = 0; i < stream->waiting_count; i++)
        recorded_segment_clear(&stream->waiting[i]);
    free(stream->waiting);
    *stream = broadcaster->streams[--broadcaster->count];
    broadcaster->has_news = true;
}

static void begin_stream(Broadcaster *broadcaster, const Room *room)
{
    LiveStream *stream = &broadcaster->streams[broadcaster->count++];
    *stream = (LiveStream){
        room, .recorder = recorder_create(room, broadcaster->server->settings.broadcast_runs)};
    uint8_t id[STREAM_ID_SIZE / 2];
    randombytes_buf(id, sizeof id);
    sodium_bin2hex(stream->def.id, sizeof stream->def.id, id, sizeof id);
    text_copy(stream->def.room, sizeof stream->def.room, room->name);
    broadcaster->has_news = true;
}

/* The stream's room may have been freed, so it is only compared. */
static bool goes_on(const Server *server, const LiveStream *stream)
{
    for (size_t i = 0; i < server->room_manager.room_count; i++) {
        const Room *room = server->room_manager.rooms[i];
        if (room == stream->room)
            return strcmp(room->name, stream->def.room) == 0 && is_on_air(server, room);
    }
    return false;
}

static bool has_stream(const Broadcaster *broadcaster, const Room *room)
{
    for (size_t i = 0; i < broadcaster->count; i++)
        if (broadcaster->streams[i].room == room)
            return true;
    return false;
}

static void follow_settings(Broadcaster *broadcaster, LiveStream *stream)
{
    const Server *server = broadcaster->server;
    const BroadcastSettings own = own_settings(&server->settings, stream->room);
    const BroadcastSettings general = server->settings.broadcast;
    const StreamDef before = stream->def;
    StreamDef *def = &stream->def;
    def->delay_seconds =
        own.delay_seconds > general.delay_seconds ? own.delay_seconds : general.delay_seconds;
    def->for_all = own.on_air == ON_AIR_YES || general.on_air == ON_AIR_YES;
    def->is_first_room = stream->room == server->room_manager.rooms[0];
    broadcaster->has_news |= def->delay_seconds != before.delay_seconds ||
                             def->for_all != before.for_all ||
                             def->is_first_room != before.is_first_room;
    recorder_set_runs_max(stream->recorder, server->settings.broadcast_runs);
}

static void record(Broadcaster *broadcaster, LiveStream *stream)
{
    RecordedSegment ended;
    if (!recorder_update(stream->recorder, &ended))
        return;
    stream->waiting = reserve(stream->waiting, &stream->waiting_capacity, stream->waiting_count + 1,
                              sizeof ended);
    stream->waiting[stream->waiting_count++] = ended;
    broadcaster->has_news = true;
}

void broadcaster_update(Broadcaster *broadcaster)
{
    const Server *server = broadcaster->server;
    for (size_t i = broadcaster->count; i > 0; i--) {
        if (goes_on(server, &broadcaster->streams[i - 1]))
            record(broadcaster, &broadcaster->streams[i - 1]);
        else
            end_stream(broadcaster, i - 1);
    }
    for (size_t i = 0; i < server->room_manager.room_count; i++) {
        const Room *room = server->room_manager.rooms[i];
        if (!has_stream(broadcaster, room) && is_on_air(server, room))
            begin_stream(broadcaster, room);
    }
    for (size_t i = 0; i < broadcaster->count; i++)
        follow_settings(broadcaster, &broadcaster->streams[i]);
}

Broadcaster *broadcaster_create(const Server *server)
{
    Broadcaster *broadcaster = allocate(1, sizeof *broadcaster);
    broadcaster->server = server;
    broadcaster_update(broadcaster);
    return broadcaster;
}

void broadcaster_destroy(Broadcaster *broadcaster)
{
    while (broadcaster->count > 0)
        end_stream(broadcaster, broadcaster->count - 1);
    free(broadcaster);
}

bool broadcaster_has_news(const Broadcaster *broadcaster)
{
    return broadcaster->has_news;
}

void broadcaster_deliver(Broadcaster *broadcaster, Archive *archive, double now)
{
    StreamDef defs[ROOMS_MAX] = {0};
    for (size_t i = 0; i < broadcaster->count; i++)
        defs[i] = broadcaster->streams[i].def;
    archive_set_streams(archive, defs, broadcaster->count);
    for (size_t i = 0; i < broadcaster->count; i++) {
        LiveStream *stream = &broadcaster->streams[i];
        for (size_t k = 0; k < stream->waiting_count; k++)
            archive_add(&archive->streams[i], stream->waiting[k], now);
        stream->waiting_count = 0;
    }
    broadcaster->has_news = false;
}

bool broadcaster_is_idle(const Broadcaster *broadcaster)
{
    for (size_t i = 0; i < broadcaster->count; i++)
        if (recorder_holds_players(broadcaster->streams[i].recorder))
            return false;
    return !broadcaster->has_news;
}
