#include "protocol/transport/address.h"

#include "shared/base/options.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

enum { IPV4_OFFSET = 12, IPV6_NETWORK_BYTES = 8 };

static const Address ipv4_any = {.host = {[10] = 0xff, [11] = 0xff}};

Address address_from_ipv4(uint32_t host, uint16_t port)
{
    Address address = ipv4_any;
    memcpy(address.host + IPV4_OFFSET, &host, sizeof host);
    address.port = port;
    return address;
}

uint32_t address_ipv4(Address address)
{
    uint32_t host;
    memcpy(&host, address.host + IPV4_OFFSET, sizeof host);
    return host;
}

bool address_is_ipv4(Address address)
{
    return memcmp(address.host, ipv4_any.host, IPV4_OFFSET) == 0;
}

bool address_require_ipv4(Address address, Error *error)
{
    char text[ADDRESS_TEXT_SIZE];
    return address_is_ipv4(address) ||
           error_set(error, "\"%s\": IPv6 is not supported: give a name or an IPv4 address",
                     address_text(text, address));
}

Address address_loopback(uint16_t port)
{
    return address_from_ipv4(htonl(INADDR_LOOPBACK), port);
}

bool address_is_loopback(Address address)
{
    return address_is_ipv4(address) ? address.host[IPV4_OFFSET] == 127
                                    : address_equal(address, (Address){{[15] = 1}, address.port});
}

bool address_is_unspecified(Address address)
{
    return address_is_ipv4(address) ? address_ipv4(address) == 0
                                    : address_equal(address, (Address){.port = address.port});
}

bool address_equal(Address a, Address b)
{
    return memcmp(a.host, b.host, sizeof a.host) == 0 && a.port == b.port;
}

Address address_network(Address address)
{
    Address network = {0};
    memcpy(network.host, address.host,
           address_is_ipv4(address) ? sizeof address.host : IPV6_NETWORK_BYTES);
    return network;
}

const char *address_host_text(char out[HOST_TEXT_SIZE], Address address)
{
    if (address_is_ipv4(address))
        inet_ntop(AF_INET, address.host + IPV4_OFFSET, out, HOST_TEXT_SIZE);
    else
        inet_ntop(AF_INET6, address.host, out, HOST_TEXT_SIZE);
    return out;
}

const char *address_text(char out[ADDRESS_TEXT_SIZE], Address address)
{
    char host[HOST_TEXT_SIZE];
    snprintf(out, ADDRESS_TEXT_SIZE, address_is_ipv4(address) ? "%s:%u" : "[%s]:%u",
             address_host_text(host, address), address.port);
    return out;
}

bool address_parse_host(const char *text, Address *address)
{
    *address = ipv4_any;
    return inet_pton(AF_INET, text, address->host + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, address->host) == 1;
}

bool address_split(const char *text, char host[HOST_NAME_SIZE], uint16_t *port, Error *error)
{
    const bool bracketed = text[0] == '[';
    const bool ipv6 = bracketed || strchr(text, ':') != strrchr(text, ':');
    const char *start = text + bracketed;
    const size_t length = strcspn(start, bracketed ? "]" : ipv6 ? "" : ":");
    const bool closed = bracketed && start[length] == ']';
    const char *rest = start + length + closed;
    snprintf(host, HOST_NAME_SIZE, "%.*s", (int)length, start);
    if (length == 0 || length >= HOST_NAME_SIZE || bracketed != closed || (*rest && *rest != ':') ||
        (ipv6 && !address_parse_host(host, &(Address){0})))
        return error_set(error, "\"%s\" is not an address: give HOST or HOST:PORT", text);
    uint32_t number = *port;
    if (*rest && !option_assign(&(Option){.whole = &number, .max = UINT16_MAX}, rest + 1, error))
        return error_within(error, "the port in \"%s\"", text);
    *port = (uint16_t)number;
    return true;
}

bool address_range_parse(const char *text, AddressRange *range, Error *error)
{
    const size_t length = strcspn(text, "/");
    char host[HOST_TEXT_SIZE];
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    const uint32_t width = strchr(host, ':') ? 128 : 32;
    uint32_t bits = width;
    if (length >= sizeof host || !address_parse_host(host, &range->first) ||
        (text[length] &&
         !option_assign(&(Option){.whole = &bits, .max = width}, text + length + 1, error)))
        return error_set(error,
                         "\"%s\" is not an address such as 127.0.0.1 or ::1, or a network "
                         "such as 10.0.0.0/8",
                         text);
    range->bits = (uint16_t)(128 - width + bits);
    return true;
}

bool address_range_contains(AddressRange range, Address address)
{
    const size_t whole = range.bits / 8U;
    const unsigned rest = range.bits % 8U;
    return memcmp(range.first.host, address.host, whole) == 0 &&
           (rest == 0 || (range.first.host[whole] ^ address.host[whole]) >> (8 - rest) == 0);
}
