/* The numbers that both ends of a connection rely on. */
#pragma once

#include "shared/sim/ticks.h"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7390,

    TRANSPORT_MTU = 1200,
    CIPHER_RESERVE = 32,
    /* ENet turns anything within 28 bytes of the MTU into reliable fragments. */
    MESSAGE_MAX = TRANSPORT_MTU - 28 - CIPHER_RESERVE,
    STATE_BYTES_MAX = 1072,

    /* How far a run's inputs may be from the room's tick, early or late. */
    INPUT_WINDOW = 2 * TICK_HZ,
    AWAY_SECONDS = 60,      /* for which a member whose connection was lost keeps its place */
    OPEN_MENU_SECONDS = 60, /* for which an open menu or chat box shows that a player is there */
    SNAPSHOT_EVERY = 3,     /* ticks */
    BASELINE_AGE_MAX = 63,

    SLOT_BITS = 12, /* a slot is a member's number within its room */
    NO_SLOT = (1 << SLOT_BITS) - 1,
    OTHERS_MAX = 64, /* in one snapshot */
    LEADERS_MAX = 10,
    WATCHERS_MAX = 4, /* named */
};

_Static_assert(
    PHYSICS_VERSION == 1 && PROTOCOL_VERSION == 1,
    "clients predict with the server's physics, so new physics needs a new protocol version");

typedef enum {
    CHANNEL_CONTROL, /* reliable */
    CHANNEL_LIVE,    /* unsequenced */
    CHANNEL_BULK,    /* reliable */
    CHANNEL_COUNT,
} Channel;
