/* The key that each server had when it was first met. */
#pragma once

#include "shared/files/identity.h"

/* Remembers `key` if the server is new. Fails, with a warning for the player, if it had another.
 * `address` is as the player gave it, so that a host name may move. */
bool known_servers_check(const char *address, uint16_t port, PublicKey key, Error *warning);
