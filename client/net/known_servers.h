/* Key pinning: the key that each server had when it was first met (trust on first use). */
#pragma once

#include "protocol/transport/address.h"
#include "shared/crypto/identity.h"

typedef enum { KEY_KNOWN, KEY_CHANGED, KEY_UNCHECKED } KeyStatus;

/* Remembers `key` if the server is new, under the name in `typed` and under `server`, which that
 * resolved to. A known name's pin decides, so a server may move to another address. A new name must
 * match the pin of its address. A URL is pinned only as itself. Unless the result is KEY_KNOWN,
 * `warning` is for the player. It blocks on the disk. */
KeyStatus known_servers_check(const char *typed, Address server, PublicKey key, Error *warning);

/* Remembers that the server with this key has spoken protocol 2 or later, if `version` is that.
 * Fails, with words for the player, if it has before and `version` is 1. It blocks on the disk. */
bool known_servers_check_protocol(PublicKey key, uint16_t version, Error *error);
