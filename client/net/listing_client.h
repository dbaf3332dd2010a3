/* The client's copy of the listing that it last asked for. */
#pragma once

#include "protocol/codec/listing_messages.h"

/* All zero is empty. */
typedef struct {
    ListingRequest asked;
    double asked_at;
    bool answered;  /* the rows are of the subject that was asked for */
    StaffRole role; /* the player's own, as of the last answer */
    uint32_t total;
    uint8_t count;
    ListingRow rows[LISTING_ROWS_MAX];
} ListingClient;

/* True if the request is due, and the caller then sends `asked`. */
bool listing_client_ask(ListingClient *listing, ListingSubject subject, const char *filter,
                        double now);
void listing_client_on_page(ListingClient *listing, const ListingPage *page);
