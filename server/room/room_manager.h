/* A server's rooms, and the courses that they rotate through. */
#pragma once

#include "server/room/room.h"
#include "server/room/room_set.h"

typedef struct {
    Room *rooms[ROOMS_MAX];
    size_t room_count;
    Room **closing; /* no longer listed, but still being played in */
    size_t closing_count, closing_capacity;
    HostedCourse **hosted_courses;
    size_t hosted_count, hosted_capacity;
    RecordQueue *records;
    uint32_t room_capacity;
} RoomManager;

/* It has no rooms until room_manager_adopt. */
void room_manager_open(RoomManager *room_manager, uint32_t max_clients, RecordQueue *records);
void room_manager_close(RoomManager *room_manager);

/* Takes over the set's courses, and has their boards read. Rooms that it lacks begin to close. */
void room_manager_adopt(RoomManager *room_manager, RoomSet *room_set, uint32_t tick);
/* Takes over one course, and returns the one for rooms to use: if its name and hash are known, that
 * is the older one, which keeps its routes and takes the new title and hints. */
HostedCourse *room_manager_host(RoomManager *room_manager, HostedCourse *hosted);
bool room_manager_is_closing(const RoomManager *room_manager, const Room *room);
/* Once a tick. Frees the closing rooms that have emptied, and the courses that no room uses. */
void room_manager_collect(RoomManager *room_manager);
/* Whether a course is still to be freed. Until it is, the site lists it as hosted. */
bool room_manager_has_unused(const RoomManager *room_manager);
/* Whether no room is closing, or waiting to change its course or configuration. */
bool room_manager_is_settled(const RoomManager *room_manager);

/* Counts through the listed rooms and then the closing ones. NULL past the last. */
Room *room_manager_at(const RoomManager *room_manager, size_t index);
/* An empty name gives the first room. The error lists those that there are. */
Room *room_manager_find(const RoomManager *room_manager, const char *name, Error *error);
/* The first room with a course for clients of that protocol, or failing that the first of all. */
Room *room_manager_first(const RoomManager *room_manager, uint16_t protocol);
RoomList room_manager_list(const RoomManager *room_manager);
