/* Protocol constants: the versions, sizes and rates that both ends of a connection rely on. */
#pragma once

#include "shared/sim/ticks.h"

#include <stdint.h>

enum {
    PROTOCOL_VERSION = 2,  /* the highest that this release speaks; it speaks all from 1 */
    PROTOCOL_FEATURES = 0, /* the feature bits that this release offers: none is defined yet */
    DEFAULT_PORT = 7390,

    TRANSPORT_MTU = 1200,
    CIPHER_RESERVE = 32,
    /* ENet turns anything within 28 bytes of the MTU into reliable fragments. */
    MESSAGE_MAX = TRANSPORT_MTU - 28 - CIPHER_RESERVE,
    STATE_BYTES_MAX = 1072, /* in one message */
    STATE_PARTS_MAX = 8,    /* the messages that a team's state may take */

    /* How far a run's inputs may be from the room's tick, early or late. */
    INPUT_WINDOW = 2 * TICK_HZ,
    TEAM_WAIT_TICKS = TICK_HZ / 2, /* how late a seat of a team may be: the others wait for it */
    TEAM_REPEAT_TICKS = TICK_HZ,   /* how long its last input then stands in for it */
    TEAM_START_TICKS = TICK_HZ,    /* from when a team's run is announced to its start */
    AWAY_SECONDS = 60,             /* how long a member whose connection was lost keeps its place */
    OPEN_MENU_SECONDS = 60,        /* how long an open menu or chat box counts as presence */
    SNAPSHOT_EVERY = 3,            /* ticks */
    BASELINE_AGE_MAX = 63,

    SLOT_BITS = 12, /* a slot is a member's number within its room */
    NO_SLOT = (1 << SLOT_BITS) - 1,
    OTHERS_MAX = 64, /* other runs in one snapshot */
    LEADERS_MAX = 10,
    WATCHERS_MAX = 4, /* spectators named in the standings */
};

/* What one end offers, or what both have agreed on. All zero is coded as protocol 1. */
typedef struct {
    uint16_t version;
    uint32_t features; /* one bit for each optional addition, from version 2 on */
} Protocol;

typedef enum {
    CHANNEL_CONTROL, /* reliable */
    CHANNEL_LIVE,    /* unsequenced */
    CHANNEL_BULK,    /* reliable */
    CHANNEL_COUNT,
} Channel;
