/* A room: its members, their runs, and the rounds that they play. This module drives the others in
 * this folder. It knows nothing of connections: server/replication reads a room and sends. */
#pragma once

#include "server/room/roster.h"

typedef struct {
    const char *name;
    const RoomConfig *config;
    uint32_t capacity; /* members, bots included */
    RecordQueue *records;
} RoomDef;

Room *room_create(const RoomDef *def, uint32_t tick);
void room_destroy(Room *room);

/* Queues a member's inputs, beginning a lone run if they are for a new one. False if no correct
 * client would have sent them. */
bool room_take_inputs(Member *member, const InputPacket *inputs);
/* A seat asks that its team begin again. `inputs` name the run that it has had enough of. */
void room_take_restart(Member *member, const InputPacket *inputs);
/* The member has loaded the course of that round. */
void room_note_course_loaded(Member *member, uint8_t round);

void room_tick(Room *room);

/* The room as lists show it. */
RoomEntry room_entry(const Room *room);
