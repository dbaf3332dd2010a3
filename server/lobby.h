/* A server's rooms, and the courses that they rotate through. */
#pragma once

#include "server/programme.h"
#include "server/room/room.h"

typedef struct {
    Room *rooms[ROOMS_MAX];
    size_t room_count;
    Room **closing; /* no longer listed, but still being played in */
    size_t closing_count, closing_capacity;
    Track **tracks;
    size_t track_count, track_capacity;
    const Track *searching; /* whose routes another thread is finding, or NULL */
    RecordQueue *records;
    uint32_t room_capacity;
} Lobby;

/* Call lobby_close whether or not it succeeds. */
bool lobby_open(Lobby *lobby, const Settings *settings, RecordQueue *records, uint32_t tick,
                Error *error);
void lobby_close(Lobby *lobby);

/* Takes over the programme's tracks, and has their boards read. Rooms that it lacks begin to close.
 */
void lobby_adopt(Lobby *lobby, Programme *programme, uint32_t tick);
bool lobby_is_closing(const Lobby *lobby, const Room *room);
/* Ticks the rooms that are closing, and releases what nothing uses any more. */
void lobby_wind_down(Lobby *lobby);
/* Passes the records' outcomes on to those who asked, if they are still in their rooms. */
void lobby_deliver_outcomes(Lobby *lobby);

/* The track that most needs its par, or with `*for_bots` its routes. NULL if none does. It is kept
 * until the next call, and not offered again. */
Track *lobby_next_search(Lobby *lobby, bool *for_bots);

/* An empty name gives the first room. The error lists those that there are. */
Room *lobby_find(const Lobby *lobby, const char *name, Error *error);
RoomList lobby_list(const Lobby *lobby);
