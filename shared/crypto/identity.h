/* Ed25519 keys, by which players and servers are known. */
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"

#include <stdint.h>

enum { KEY_SIZE = 32, KEY_TEXT_SIZE = 2 * KEY_SIZE + 1, SIGNATURE_SIZE = 64 };

typedef struct {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

typedef struct {
    PublicKey key;
    uint8_t secret[64];
} Identity;

/* The keys that a player has proved to hold. */
typedef struct {
    PublicKey key;
    PublicKey parent; /* the key of the person who runs this bot; all zero for none */
} PlayerKeys;

/* Whether they are one player, a person and their bot, or two bots of one person. */
bool player_keys_related(PlayerKeys a, PlayerKeys b);

/* Reads the key file at `path`, or creates it, readable only by its owner. */
bool identity_open(Identity *identity, const char *path, Error *error);
/* Opens the user's own key, in their data folder. */
bool identity_of_user(Identity *identity, Error *error);
/* The user's key file, which is made if there is none. The caller frees `file->data`. */
bool identity_export(Bytes *file, Error *error);
/* Makes the key file in `text`, which need not end in a NUL, the user's. The key that it replaces
 * stays beside it, as player-old-*.key. After a failure the user's key is as it was. */
bool identity_import(const char *text, size_t size, Error *error);
/* The same, with a file that the user named. An export never replaces a file. */
bool identity_export_file(const char *path, Error *error);
bool identity_import_file(const char *path, Error *error);
/* Derives a key that is always the same for one parent and label. Others cannot link it to the
 * parent. */
Identity identity_derive(const Identity *parent, const char *label);

bool key_equal(PublicKey a, PublicKey b);
/* Lower-case hexadecimal. Returns `out`. */
const char *key_text(char out[KEY_TEXT_SIZE], PublicKey key);
bool key_parse(PublicKey *key, const char *text);
