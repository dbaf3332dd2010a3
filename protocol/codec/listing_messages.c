#include "protocol/codec/listing_messages.h"

/* The range on the wire. It stays as it is when the enum grows. */
enum { WIRE_ROLE_MAX = 3 };

void serialize_listing_request(BitStream *bits, ListingRequest *request)
{
    bits_u8(bits, &request->subject);
    bits_text(bits, request->filter, sizeof request->filter);
}

static void serialize_row(BitStream *bits, ListingRow *row)
{
    bits_text(bits, row->target, sizeof row->target);
    bits_text(bits, row->label, sizeof row->label);
    bits_text(bits, row->detail, sizeof row->detail);
    row->role = (StaffRole)bits_up_to(bits, row->role, WIRE_ROLE_MAX);
    bits_bool(bits, &row->own);
    bits_bool(bits, &row->same_room);
    bits_bool(bits, &row->muted);
    bits_bool(bits, &row->ignored);
}

void serialize_listing_page(BitStream *bits, ListingPage *page)
{
    bits_u8(bits, &page->subject);
    page->role = (StaffRole)bits_up_to(bits, page->role, WIRE_ROLE_MAX);
    bits_u32(bits, &page->total);
    bits_u8(bits, &page->first);
    page->count = (uint8_t)bits_up_to(bits, page->count, LISTING_PAGE_ROWS);
    bits->failed |= page->first + page->count > LISTING_ROWS_MAX;
    for (int i = 0; i < page->count; i++)
        serialize_row(bits, &page->rows[i]);
}
