/* A server's rooms, and the courses that they rotate through. */
#pragma once

#include "server/room/room.h"
#include "server/settings.h"

enum { ROOMS_MAX = 16 };

typedef struct {
    Room *rooms[ROOMS_MAX];
    size_t room_count;
    Track *tracks[WORDS_MAX];
    size_t track_count;
} Lobby;

/* Call lobby_close whether or not it succeeds. */
bool lobby_open(Lobby *lobby, const Settings *settings, uint32_t tick, Error *error);
void lobby_close(Lobby *lobby);

/* An empty name gives the first room. The error lists those that there are. */
Room *lobby_find(const Lobby *lobby, const char *name, Error *error);
