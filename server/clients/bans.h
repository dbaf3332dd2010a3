/* Who may not join. Each ban is a file in the data folder's "bans", so servers that share the
 * folder never overwrite each other's. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/crypto/identity.h"

#include <jansson.h>

enum { BAN_REASON_SIZE = 161 };

typedef struct {
    char target[KEY_TEXT_SIZE]; /* as ban_target_parse gives it */
    char reason[BAN_REASON_SIZE];
    int64_t expires; /* seconds since 1970; 0 for never */
} Ban;

/* All zero is empty. */
typedef struct {
    Ban *items;
    size_t count, capacity;
    json_t *index; /* a hash table from a target to its place in `items` */
} Bans;

/* A key or an IPv4 address, in its one spelling. */
bool ban_target_parse(char out[KEY_TEXT_SIZE], const char *text);
const char *ban_target_of_address(char out[KEY_TEXT_SIZE], Address address);

bool ban_holds(const Ban *ban, int64_t now);
/* What the player is told. */
Error ban_notice(const Ban *ban, int64_t now);
json_t *ban_json(const Ban *ban);

/* These wait for the disk. Loading deletes the bans that have expired. */
bool ban_save(const Ban *ban, const char *data, Error *error);
bool ban_erase(const Ban *ban, const char *data, Error *error);
bool bans_load(Bans *bans, const char *data, int64_t now, Error *error);

void bans_clear(Bans *bans);
/* Replaces any on the same target. */
void bans_put(Bans *bans, const Ban *ban);
void bans_drop(Bans *bans, const char *target);
/* NULL unless one holds. */
const Ban *bans_find(const Bans *bans, const char *target, int64_t now);
const Ban *bans_match(const Bans *bans, PublicKey key, Address address, int64_t now);
