/* The key that each server had when it was first met. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/crypto/identity.h"

typedef enum { KEY_KNOWN, KEY_CHANGED, KEY_UNCHECKED } KeyStatus;

/* Remembers `key` if the server is new, under the name in `typed` and under `server`, which that
 * resolved to. A name that is known decides, so it may move to another address. A new name is held
 * to the key of its address. Unless it is KEY_KNOWN, `warning` is for the player. It blocks on the
 * disk. */
KeyStatus known_servers_check(const char *typed, Address server, PublicKey key, Error *warning);
