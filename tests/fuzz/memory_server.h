/* A real server's core with a room of each mode, on an in-memory store and transport. */
#pragma once

#include "client/net/session.h"
#include "protocol/transport/memory_transport.h"
#include "server/http/live.h"
#include "server/server.h"
#include "shared/store/memory_store.h"

#include <assert.h>

typedef struct {
    Server *core;
    Live *live;
    TransportOpener opener;
    double now;
} MemoryServer;

static inline MemoryServer memory_server_create(void)
{
    static ServerSettings settings;
    const RoomSettings rooms[] = {
        {"race", .mode = MODE_RACE, .rotation = {{"girders"}, 1}},
        {"practice", .mode = MODE_PRACTICE, .rotation = {{"girders"}, 1}},
        {"crane", .mode = MODE_CRANE, .keep_attempts = true, .rotation = {{"quay"}, 1}},
        {"team", .mode = MODE_TEAM, .rotation = {{"leg-up", "quay-duo"}, 2}}};
    settings = server_settings_default();
    settings.max_clients = 8;
    settings.chat_burst = 100;
    for (; settings.room_count < COUNT_OF(rooms); settings.room_count++)
        settings.rooms[settings.room_count] = rooms[settings.room_count];

    Error error;
    RoomSet room_set = {0};
    static const Identity nobody;
    ServerDef def = {.settings = &settings,
                     .identity = identity_derive(&nobody, "fuzz"),
                     .records = records_create(memory_store_create(), &error),
                     .rooms = &room_set,
                     .date = 1800000000};
    const bool loaded = room_set_load(&room_set, &settings, &error);
    assert(loaded && def.records);
    Server *core = server_create(&def);
    room_set_clear(&room_set);
    Transport *listener = memory_transport_listen(core->peer_count);
    server_add_transport(core, listener);
    return (MemoryServer){core, live_create(core), memory_transport_opener(listener), 1000};
}

static inline void memory_server_destroy(MemoryServer *server)
{
    live_destroy(server->live);
    server_destroy(server->core);
    server->core = NULL;
}

static inline Input memory_server_walk(void *context, const RunState *state, const Course *course)
{
    (void)context, (void)state, (void)course;
    return (Input){.move = AXIS_MAX};
}

static inline void memory_server_tick(MemoryServer *server)
{
    server_advance(server->core, 1, server->now += TICK_SECONDS);
}

/* Returns once the session has joined. A bot walks to the right, and any other sends no input. */
static inline Session *memory_server_join(MemoryServer *server, SessionConfig config)
{
    static CourseCache course_cache;
    config.address = "memory";
    config.opener = server->opener;
    config.own_server = true;
    config.course_cache = &course_cache;
    config.input = config.bot ? memory_server_walk : NULL;
    Session *session = session_create(&config, server->now, &(Error){0});
    assert(session);
    while (session_status(session)->state == SESSION_CONNECTING) {
        session_update(session, server->now);
        memory_server_tick(server);
    }
    assert(session_status(session)->state == SESSION_JOINED);
    return session;
}
