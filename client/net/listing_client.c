#include "client/net/listing_client.h"

#include <string.h>

/* Seconds between requests for the same rows, and while the filter is being typed. */
static const double refresh_interval = 1, typing_interval = 0.3;

bool listing_client_ask(ListingClient *listing, ListingSubject subject, const char *filter,
                        double now)
{
    const bool same_filter = strcmp(filter, listing->asked.filter) == 0;
    if (subject != listing->asked.subject) {
        listing->answered = false;
        listing->total = listing->count = 0;
    } else if (listing->asked_at != 0 &&
               now < listing->asked_at + (same_filter ? refresh_interval : typing_interval)) {
        return false;
    }
    listing->asked_at = now;
    listing->asked.subject = (uint8_t)subject;
    text_copy(listing->asked.filter, sizeof listing->asked.filter, filter);
    return true;
}

void listing_client_on_page(ListingClient *listing, const ListingPage *page)
{
    listing->role = page->role;
    if (page->subject != listing->asked.subject)
        return;
    memcpy(&listing->rows[page->first], page->rows, page->count * sizeof(ListingRow));
    const uint8_t end = (uint8_t)(page->first + page->count);
    if (end < page->total && end < LISTING_ROWS_MAX)
        return;
    listing->answered = true;
    listing->count = end;
    listing->total = page->total > end ? page->total : end;
}
