/* The ban list: keys, addresses and ranges that may not join. Times are seconds since 1970. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/base/text.h"
#include "shared/crypto/identity.h"
#include "shared/store/ban_file.h"

#include <uthash.h>

typedef struct {
    char target[KEY_TEXT_SIZE]; /* as ban_target_parse gives it */
    char reason[BAN_REASON_SIZE];
    char name[NAME_SIZE], by[NAME_SIZE]; /* of the player, and of who banned; may be empty */
    int64_t expires;                     /* 0 for never */
    UT_hash_handle hh;
} Ban;

/* All zero is empty. */
typedef struct {
    Ban *by_target;      /* a uthash table: `hh.next` leads through it, oldest first */
    bool has_range[129]; /* by the length of its prefix, as in AddressRange */
} Bans;

/* Gives a key, a numeric address or a range its one spelling. An IPv6 address stands for its /64
 * network. */
bool ban_target_parse(char out[KEY_TEXT_SIZE], const char *text, Error *error);
const char *ban_target_of_address(char out[KEY_TEXT_SIZE], Address address);

/* Whether it has not expired. */
bool ban_holds(const Ban *ban, int64_t now);
/* What the banned player is told. */
Error ban_notice(const Ban *ban, int64_t now);

void bans_clear(Bans *bans);
/* Adds a copy, in place of any ban on the same target. */
void bans_put(Bans *bans, const Ban *ban);
void bans_drop(Bans *bans, const char *target);
/* These return NULL unless there is a ban that holds. */
const Ban *bans_find(const Bans *bans, const char *target, int64_t now);
const Ban *bans_match_address(const Bans *bans, Address address, int64_t now);
