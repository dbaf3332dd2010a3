#include "server/admin/listings.h"

#include "protocol/admin_verbs.h"
#include "server/admin/result_text.h"
#include "server/clients/chat.h"
#include "server/clients/mutes.h"
#include "server/clients/staff.h"

typedef struct {
    const AdminTarget *target;
    const Client *asker;
    StaffRole role;
    FoldedName filter;
    ListingRow rows[LISTING_ROWS_MAX];
    uint32_t total;
} Listing;

/* NULL unless a row with that label is to be sent. */
static ListingRow *add_row(Listing *listing, const char *label)
{
    if ((listing->filter.text[0] && !name_contains(label, &listing->filter)) ||
        listing->total++ >= LISTING_ROWS_MAX)
        return NULL;
    ListingRow *row = &listing->rows[listing->total - 1];
    text_copy(row->label, sizeof row->label, label);
    return row;
}

static void add_person(Listing *listing, const Client *client, bool same_room)
{
    const Server *server = listing->target->server;
    const Member *member = client->view->member;
    ListingRow *row = add_row(listing, member->info.name);
    if (!row)
        return;
    text_format(row->target, sizeof row->target, "%u", client->id);
    row->role = staff_role_of(server, member->keys.key);
    row->own = client == listing->asker;
    row->same_room = same_room;
    row->muted = listing->role != STAFF_NONE && mutes_seconds_left(server, member->keys.key) > 0;
    row->ignored = chat_ignores(listing->asker, member->keys.key);
    const char *notes[] = {row->own ? "you" : NULL,
                           row->role != STAFF_NONE ? staff_role_names[row->role] : NULL,
                           member->info.bot ? "bot" : NULL,
                           member->kind == MEMBER_SPECTATOR ? "watching" : NULL,
                           row->muted ? "muted" : NULL,
                           row->ignored ? "muted for you" : NULL,
                           same_room ? NULL : member->room->name};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i])
            text_append(row->detail, sizeof row->detail, " · ", notes[i]);
}

static void list_people(Listing *listing, bool same_room)
{
    const Server *server = listing->target->server;
    const Room *room = listing->asker->view->member->room;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (client->view && (client->view->member->room == room) == same_room)
            add_person(listing, client, same_room);
    }
}

static void list_commands(Listing *listing)
{
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++) {
        const AdminCommandDef *def = admin_command_find(listing->target, verb->name);
        char form[LISTING_TEXT_SIZE];
        text_format(form, sizeof form, "%s%s%s", verb->name, *verb->operands ? " " : "",
                    verb->operands);
        ListingRow *row =
            def && admin_command_allows(def, listing->role) ? add_row(listing, form) : NULL;
        if (row) {
            text_copy(row->target, sizeof row->target, verb->name);
            text_copy(row->detail, sizeof row->detail, verb->help);
        }
    }
}

/* The subjects that are the result of a command, and which of its members make a row. */
typedef struct {
    const char *command, *target, *label;
    const char *details[4];
} ResultListing;

static const ResultListing results[LISTING_SUBJECT_COUNT] = {
    [LISTING_BANS] = {"bans", "target", "name", {"expires", "by", "reason"}},
    [LISTING_MUTES] = {"mutes", "key", "name", {"expires", "by"}},
    [LISTING_WITHHELD] = {"withheld", "record", "name", {"course", "time_ms", "by", "reason"}},
    [LISTING_ACTS] = {"log", "", "act", {"by", "date"}},
};

static void add_result(Listing *listing, const ResultListing *shape, const json_t *result)
{
    const char *target = json_text_in(result, shape->target);
    const char *label = json_text_in(result, shape->label);
    ListingRow *row = add_row(listing, *label ? label : target);
    if (!row)
        return;
    text_copy(row->target, sizeof row->target, target);
    if (!*target)
        text_format(row->target, sizeof row->target, "%u", listing->total);
    for (size_t i = 0; i < COUNT_OF(shape->details) && shape->details[i]; i++)
        result_text_append(row->detail, sizeof row->detail, result, shape->details[i],
                           listing->target->server->date);
}

/* These commands only read what is in memory, so they end at once. */
static void list_result(Listing *listing, const ResultListing *shape)
{
    const AdminActor actor = {.key = listing->asker->join.player.key, .role = listing->role};
    AdminCommand *command = admin_command_start_as(listing->target, &actor,
                                                   json_pack("{ss}", "command", shape->command));
    for (size_t i = 0; i < json_array_size(command->result); i++)
        add_result(listing, shape, json_array_get(command->result, i));
    admin_command_destroy(command);
}

void listings_send(const AdminTarget *target, Client *client, const ListingRequest *request)
{
    Listing listing = {target, client, staff_role_of(target->server, client->join.player.key),
                       .filter = name_fold(request->filter)};
    if (request->subject == LISTING_PEOPLE)
        list_people(&listing, true);
    if (request->subject == LISTING_PEOPLE && listing.role != STAFF_NONE)
        list_people(&listing, false);
    else if (request->subject == LISTING_COMMANDS)
        list_commands(&listing);
    else if (request->subject < LISTING_SUBJECT_COUNT && results[request->subject].command)
        list_result(&listing, &results[request->subject]);

    const uint32_t count = listing.total < LISTING_ROWS_MAX ? listing.total : LISTING_ROWS_MAX;
    for (uint32_t first = 0; first == 0 || first < count; first += LISTING_PAGE_ROWS) {
        Message message = {MESSAGE_LISTING, .listing = {request->subject, listing.role,
                                                        listing.total, .first = (uint8_t)first}};
        ListingPage *page = &message.listing;
        for (; page->count < LISTING_PAGE_ROWS && first + page->count < count; page->count++)
            page->rows[page->count] = listing.rows[first + page->count];
        peer_channel_send(&client->peer_channel, &message);
    }
}
