#include "server/sharing/network.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

NetworkKind network_kind(Address address)
{
    static const struct {
        const char *range;
        NetworkKind kind;
    } ranges[] = {
        {"0.0.0.0/32", NETWORK_ANY},         {"::/128", NETWORK_ANY},
        {"127.0.0.0/8", NETWORK_LOOPBACK},   {"::1/128", NETWORK_LOOPBACK},
        {"10.0.0.0/8", NETWORK_PRIVATE},     {"172.16.0.0/12", NETWORK_PRIVATE},
        {"192.168.0.0/16", NETWORK_PRIVATE}, {"169.254.0.0/16", NETWORK_PRIVATE},
        {"fc00::/7", NETWORK_PRIVATE},       {"fe80::/10", NETWORK_PRIVATE},
        {"100.64.0.0/10", NETWORK_CARRIER},  {"192.0.0.0/29", NETWORK_CARRIER}, /* DS-Lite */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        AddressRange range;
        if (address_range_parse(ranges[i].range, &range, &(Error){0}) &&
            address_range_contains(range, address))
            return ranges[i].kind;
    }
    return NETWORK_PUBLIC;
}

/* Linux lists the best route first. Elsewhere there is no such file, and `name` stays empty. */
static void read_default_interface(char name[32])
{
    name[0] = '\0';
    FILE *routes = fopen("/proc/net/route", "re");
    if (!routes)
        return;
    char line[256], interface[32], mask[16];
    while (!name[0] && fgets(line, sizeof line, routes))
        if (sscanf(line, "%31s %*s %*s %*s %*s %*s %*s %15s", interface, mask) == 2 &&
            strcmp(mask, "00000000") == 0)
            text_copy(name, 32, interface);
    fclose(routes);
}

int network_interfaces(NetworkInterface *interfaces, int capacity)
{
    uv_interface_address_t *all;
    int all_count;
    if (uv_interface_addresses(&all, &all_count) != 0)
        return 0;
    char preferred[32];
    read_default_interface(preferred);
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < all_count && count < capacity; i++) {
            const struct sockaddr_in *address = &all[i].address.address4;
            if (all[i].is_internal || address->sin_family != AF_INET ||
                (strcmp(all[i].name, preferred) == 0) != (pass == 0))
                continue;
            NetworkInterface *interface = &interfaces[count++];
            interface->address = address_from_ipv4(address->sin_addr.s_addr, 0);
            text_copy(interface->name, sizeof interface->name, all[i].name);
        }
    }
    uv_free_interface_addresses(all, all_count);
    return count;
}
