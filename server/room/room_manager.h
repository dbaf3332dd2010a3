/* A server's rooms, and the courses that they rotate through. */
#pragma once

#include "server/config/room_loader.h"
#include "server/room/room.h"

typedef struct {
    Room *rooms[ROOMS_MAX];
    size_t room_count;
    Room **closing; /* no longer listed, but still being played in */
    size_t closing_count, closing_capacity;
    HostedCourse **hosted_courses;
    size_t hosted_count, hosted_capacity;
    const HostedCourse *searching; /* whose routes another thread is finding, or NULL */
    RecordQueue *records;
    uint32_t room_capacity;
} RoomManager;

/* It has no rooms until room_manager_adopt. */
void room_manager_open(RoomManager *room_manager, uint32_t max_clients, RecordQueue *records);
void room_manager_close(RoomManager *room_manager);

/* Takes over the programme's tracks, and has their boards read. Rooms that it lacks begin to close.
 */
void room_manager_adopt(RoomManager *room_manager, RoomSet *room_set, uint32_t tick);
bool room_manager_is_closing(const RoomManager *room_manager, const Room *room);
/* Ticks the rooms that are closing, and releases what nothing uses any more. */
void room_manager_collect(RoomManager *room_manager);
/* Passes the records' outcomes on to those who asked, if they are still in their rooms. */
void room_manager_deliver_outcomes(RoomManager *room_manager);

/* The track that most needs its par, or with `*for_bots` its routes. NULL if none does. It is kept
 * until the next call, and not offered again. */
HostedCourse *room_manager_next_search(RoomManager *room_manager, bool *for_bots);

/* An empty name gives the first room. The error lists those that there are. */
Room *room_manager_find(const RoomManager *room_manager, const char *name, Error *error);
RoomList room_manager_list(const RoomManager *room_manager);
