#include "server/http/server_cards.h"

#include "shared/base/html.h"
#include "shared/platform/clock.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    ServerList list;
    const char *own_address;
    int64_t date;
} Search;

static void add_sibling(void *context, const StoreEntry *entry)
{
    Search *search = context;
    if (entry->expires <= search->date || strcmp(entry->key, search->own_address) == 0)
        return;
    json_t *json = json_loads(entry->value, 0, NULL);
    ListedServer server;
    if (listed_server_read(&server, json))
        server_list_add(&search->list, &server);
    json_decref(json);
}

ServerList server_cards_list(const WebPage *page)
{
    const ListedServer *own = &page->context->stats->status.listing;
    Search search = {.own_address = own->address, .date = clock_unix_time()};
    if (own->address[0])
        server_list_add(&search.list, own);
    store_entries(page->context->store, SERVER_KIND, add_sibling, &search, &(Error){0});
    return search.list;
}

static void write_card(const WebPage *page, const ListedServer *server)
{
    FILE *file = page->file;
    const bool own = strcmp(server->address, page->context->stats->status.listing.address) == 0;
    const bool linked = server->url[0] && !own;
    fputs("<article class='card'><header><h3>", file);
    if (linked) {
        fputs("<a href='", file);
        html_write_text(file, server->url);
        fputs("'>", file);
    }
    page_write_name(page, server->name);
    fputs(linked ? " &rarr;</a></h3>" : "</h3>", file);
    if (server->draining)
        fputs("<span class='tag old'>closing</span>", file);
    else if (own)
        fputs("<span class='tag'>this server</span>", file);
    fprintf(file,
            "</header>\n<p>%" PRIu32 " of %" PRIu32 " online%s</p>\n<p class='command'><code>",
            server->clients, server->max_clients, server->password ? ", with a password" : "");
    html_write_text(file, server->address);
    fputs("</code></p></article>\n", file);
}

void server_cards_write(const WebPage *page)
{
    ServerList list = server_cards_list(page);
    if (list.count > 1) {
        fputs("<section id='servers'><header><h2>Servers</h2><p>They all have the same "
              "leaderboards.</p></header>\n<div class='cards'>\n",
              page->file);
        for (size_t i = 0; i < list.count; i++)
            write_card(page, &list.items[i]);
        fputs("</div></section>\n", page->file);
    }
    server_list_clear(&list);
}
