/* What makes a player's inputs. A client declares it, and nothing proves it. */
#pragma once

#include "shared/base/text.h"

/* These numbers are on the wire. A team counts as the highest of its seats. */
typedef enum {
    DRIVER_PERSON,
    DRIVER_BOT, /* a bot that did not say more, as in release 0.1.0 */
    DRIVER_SCRIPT,
    DRIVER_CONTROLLER,
    DRIVER_PILOT, /* Hawser's own autopilot or route solver */
    DRIVER_COUNT,
} Driver;

/* Stores keep these, so they must never change. */
extern const char *const driver_names[DRIVER_COUNT];

/* Ends the name in " (pilot)", shortening it if need be, for lists that have no other mark. */
void driver_mark_pilot(char name[NAME_SIZE]);
