/* A server's rooms, and the courses that they rotate through. */
#pragma once

#include "server/room/room.h"
#include "server/settings.h"

enum { ROOMS_MAX = 16 };

typedef struct {
    Track *tracks[WORDS_MAX];
    size_t count;
} Rotation;

typedef struct {
    Room *rooms[ROOMS_MAX];
    size_t room_count;
    Rotation rotations[GAME_COUNT];
    Archive *archive;
    bool has_bots;
} Lobby;

/* Call lobby_close whether or not it succeeds. */
bool lobby_open(Lobby *lobby, const Settings *settings, Archive *archive, uint32_t tick,
                Error *error);
void lobby_close(Lobby *lobby);

/* For the pars and the bots. Slow, and safe on another thread. */
void lobby_find_routes(const Lobby *lobby, const atomic_bool *stop);

/* An empty name gives the first room. The error lists those that there are. */
Room *lobby_find(const Lobby *lobby, const char *name, Error *error);
