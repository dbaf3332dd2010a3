/* Listings: the rows of the menu in which players and moderators deal with other players. To act on
 * a row, a client says a chat command. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/role.h"
#include "shared/base/text.h"
#include "shared/crypto/identity.h"

/* The values go on the wire. */
typedef enum {
    LISTING_PEOPLE, /* the only one that needs no role */
    LISTING_COMMANDS,
    LISTING_BANS,
    LISTING_MUTES,
    LISTING_WITHHELD,
    LISTING_ACTS,
    LISTING_SUBJECT_COUNT,
} ListingSubject;

enum { LISTING_ROWS_MAX = 60, LISTING_PAGE_ROWS = 4, LISTING_TEXT_SIZE = 96 };

typedef struct {
    uint8_t subject;        /* a ListingSubject, or one of a later release */
    char filter[NAME_SIZE]; /* a part of the labels that are wanted */
} ListingRequest;

typedef struct {
    char target[KEY_TEXT_SIZE]; /* what a command calls it */
    char label[LISTING_TEXT_SIZE], detail[LISTING_TEXT_SIZE];
    /* Of a person: */
    StaffRole role;
    bool own, same_room, muted, ignored;
} ListingRow;

typedef struct {
    uint8_t subject;
    StaffRole role; /* of the client that asked */
    uint32_t total; /* rows that match; only the first LISTING_ROWS_MAX are sent */
    uint8_t first, count;
    ListingRow rows[LISTING_PAGE_ROWS];
} ListingPage;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_listing_request(BitStream *bits, ListingRequest *request);
void serialize_listing_page(BitStream *bits, ListingPage *page);
