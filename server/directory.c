#include "server/directory.h"

#include "server/sharing/network.h"

#include <string.h>

/* An item outlasts a missed renewal. A change of its counts waits a second. */
enum { RENEWALS_PER_LIFE = 3, CHANGE_SECONDS = 1 };

/* A server on SQLite is most often alone, and should leave its disk in peace. */
double directory_renewal_seconds(const Server *server)
{
    return records_are_shared(server->records) ? 4 : 20;
}

static void find_host(Directory *directory, Address bound)
{
    NetworkInterface first;
    if (network_kind(bound) != NETWORK_ANY)
        address_host_text(directory->host, bound);
    else if (network_interfaces(&first, 1) == 1)
        address_host_text(directory->host, first.address);
    else
        text_copy(directory->host, sizeof directory->host, "127.0.0.1");
}

/* The game has no IPv6, so such a host in the public URL is of no use to it. */
static void write_address(ListedServer *own, Directory *directory, const Server *server,
                          const Invitation *invitation)
{
    const Address bound = transport_address(server->transport);
    const char *url = server->settings.public_url;
    const char *host = url ? strstr(url, "://") + strlen("://") : NULL;
    if (!directory->host[0])
        find_host(directory, bound);
    if (invitation->address[0])
        text_copy(own->address, sizeof own->address, invitation->address);
    else if (host && host[0] != '[')
        text_format(own->address, sizeof own->address, "%.*s:%u", (int)strcspn(host, ":/"), host,
                    bound.port);
    else
        text_format(own->address, sizeof own->address, "%s:%u", directory->host, bound.port);
}

static void describe(Directory *directory, Server *server, const Invitation *invitation)
{
    const ServerSettings *settings = &server->settings;
    ListedServer *own = &server->listing;
    *own = (ListedServer){.version = HAWSER_VERSION,
                          .room_count = server->room_manager.room_count,
                          .clients = server->joined,
                          .max_clients = settings->max_clients,
                          .password = settings->password.set,
                          .draining = server->drain_tick != 0,
                          .started = own->started != 0 ? own->started : server->date};
    text_copy(own->name, sizeof own->name, settings->name);
    write_address(own, directory, server, invitation);
    text_copy(own->url, sizeof own->url, invitation->link);
    if (own->url[0] && settings->websocket != WEBSOCKET_OFF)
        text_format(own->websocket, sizeof own->websocket, "ws%sws", own->url + strlen("http"));
    for (size_t i = 0; i < own->room_count; i++)
        text_copy(own->rooms[i], sizeof own->rooms[i], server->room_manager.rooms[i]->name);
}

static bool is_due(const Directory *directory, const Server *server)
{
    const ListedServer *own = &server->listing, *written = &directory->written;
    const double age = server->now - directory->written_at;
    if (strcmp(own->address, written->address) != 0 || own->draining != written->draining)
        return true;
    const bool changed = own->clients != written->clients || own->password != written->password ||
                         strcmp(own->name, written->name) != 0;
    return age >= (changed ? CHANGE_SECONDS : directory_renewal_seconds(server));
}

void directory_leave(Directory *directory, Server *server)
{
    if (directory->written.address[0])
        shared_entries_remove(records_entries(server->records), SERVER_KIND,
                              directory->written.address);
    directory->written.address[0] = '\0';
}

/* Its key is its address, so a server that restarts replaces the item of its former self. */
static void write_item(Directory *directory, Server *server)
{
    const ListedServer *own = &server->listing;
    if (strcmp(own->address, directory->written.address) != 0)
        directory_leave(directory, server);
    const int64_t life = (int64_t)(RENEWALS_PER_LIFE * directory_renewal_seconds(server));
    shared_entries_put(records_entries(server->records), SERVER_KIND, own->address,
                       listed_server_json(own), server->date + life);
    directory->written = *own;
    directory->written_at = server->now;
}

static void add_sibling(void *context, const char *key, const json_t *value)
{
    Server *server = context;
    ListedServer sibling;
    if (strcmp(key, server->listing.address) != 0 && listed_server_read(&sibling, value))
        server_list_add(&server->siblings, &sibling);
}

/* Only a draining server needs them. Time alone can end an item, hence the date. */
static void read_siblings(Directory *directory, Server *server)
{
    const SharedEntries *entries = records_entries(server->records);
    const uint64_t version = shared_entries_version(entries, SERVER_KIND);
    if (version == directory->version && server->date == directory->read_at)
        return;
    directory->version = version;
    directory->read_at = server->date;
    server->siblings.count = 0;
    shared_entries_each(entries, SERVER_KIND, server->date, add_sibling, server);
}

void directory_update(Directory *directory, Server *server, const Invitation *invitation)
{
    describe(directory, server, invitation);
    if (is_due(directory, server))
        write_item(directory, server);
    if (server->listing.draining)
        read_siblings(directory, server);
}
