/* A room as its audience sees it, whether through a session or a broadcast. */
#pragma once

#include "protocol/codec/room_messages.h"

/* What it points to belongs to the source, which keeps it up to date. */
typedef struct {
    const Round *round;
    const Standings *standings;
    const uint16_t *own_slot; /* NO_SLOT for a viewer who is not in the room */
    const char *wanted;       /* the name that the viewer asked to follow, or "" */

    const void *source;
    /* The name is empty while it is not known. */
    PlayerInfo (*player_info)(const void *source, uint16_t slot);
} RoomView;

/* How a viewer chooses the run to watch. */
typedef struct {
    void *source;
    void (*follow_slot)(void *source, uint16_t slot);
    void (*follow_next)(void *source, int step);
} RunChooser;

PlayerInfo room_view_player(const RoomView *room, uint16_t slot);

enum { JOINT_NAME_SIZE = SEATS_MAX * (NAME_SIZE + 2) };
/* The name of the player in `slot`, and of any partners, as "Ann + Bo". Returns `out`. */
const char *room_view_joint_name(const RoomView *room, uint16_t slot, const Partners *partners,
                                 char out[JOINT_NAME_SIZE]);
