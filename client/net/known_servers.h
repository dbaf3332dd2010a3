/* The key that each server had when it was first met. */
#pragma once

#include "shared/files/identity.h"

typedef enum { KEY_KNOWN, KEY_CHANGED, KEY_UNCHECKED } KeyStanding;

/* Remembers `key` if the server is new. Unless it is KEY_KNOWN, `warning` is for the player.
 * `address` is as the player gave it, so that a host name may move. */
KeyStanding known_servers_check(const char *address, uint16_t port, PublicKey key, Error *warning);
