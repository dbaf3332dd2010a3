/* The parsers of short texts: addresses, links, names and the list of servers. None of them looks a
 * name up, or connects to anything. */
#include "client/net/broadcast/broadcast_client.h"
#include "protocol/server_list.h"
#include "protocol/transport/network_simulator.h"
#include "protocol/transport/websocket_url.h"
#include "server/clients/bans.h"
#include "shared/store/postgres/url.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

static void try_addresses(const char *text)
{
    Error error;
    Address address, again;
    char host[HOST_NAME_SIZE];
    if (address_parse_host(text, &address)) {
        const bool parsed = address_parse_host(address_host_text(host, address), &again);
        assert(parsed && address_equal(address, again));
    }
    address_split(text, host, &(uint16_t){0}, &error);
    AddressRange range;
    if (address_range_parse(text, &range, &error))
        assert(address_range_contains(range, range.first));
    ban_target_parse((char[KEY_TEXT_SIZE]){0}, text, &error);
    websocket_url_parse(text, &(WebSocketUrl){0}, &error);
    broadcast_link_parse(&(BroadcastLink){0}, text, &error);
    store_url_parse(&(StoreUrl){0}, text, &error);
    network_conditions_parse(text, &(NetworkConditions){0}, &error);
}

static void try_name(const char *text)
{
    char name[NAME_SIZE];
    text_copy(name, sizeof name, text);
    assert(text_is_plain(name));
    if (!name_check(name, &(Error){0}))
        return;
    const FoldedName folded = name_fold(name);
    assert(name_contains(name, &folded));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    try_addresses(text);
    try_name(text);
    free(text);

    ServerList list = {0};
    server_list_parse(&list, (ByteSpan){data, size}, &(Error){0});
    for (size_t i = 0; i < list.count; i++)
        assert(text_is_plain(list.items[i].name) && text_is_plain(list.items[i].address));
    server_list_clear(&list);
    return 0;
}
