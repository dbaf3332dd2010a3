/* The ban list: keys and addresses that may not join. Times are seconds since 1970. */
#pragma once

#include "protocol/transport/address.h"
#include "shared/crypto/identity.h"

#include <uthash.h>

enum { BAN_REASON_SIZE = 161 };

typedef struct {
    char target[KEY_TEXT_SIZE]; /* as ban_target_parse gives it */
    char reason[BAN_REASON_SIZE];
    int64_t expires; /* 0 for never */
    UT_hash_handle hh;
} Ban;

/* All zero is empty. */
typedef struct {
    Ban *by_target; /* a uthash table: `hh.next` leads through it, oldest first */
} Bans;

/* Gives a key or a numeric address its one spelling. An IPv6 address stands for its /64 network. */
bool ban_target_parse(char out[KEY_TEXT_SIZE], const char *text);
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
const Ban *bans_match(const Bans *bans, PublicKey key, Address address, int64_t now);
