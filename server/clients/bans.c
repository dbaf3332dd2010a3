#include "server/clients/bans.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

const char *ban_target_of_address(char out[KEY_TEXT_SIZE], Address address)
{
    return address_host_text(out, address_network(address));
}

/* Lengths of prefixes, of 128 bits. A wider range than the widest is surely a slip. */
enum { IPV4_START = 96, WIDEST_IPV4 = IPV4_START + 8, WIDEST_IPV6 = 16, IPV6_NETWORK = 64 };

static unsigned widest_range(Address address)
{
    return address_is_ipv4(address) ? WIDEST_IPV4 : WIDEST_IPV6;
}

static unsigned network_bits(Address address)
{
    return address_is_ipv4(address) ? 128 : IPV6_NETWORK;
}

static const char *target_of_range(char out[KEY_TEXT_SIZE], Address address, unsigned bits)
{
    if (bits >= network_bits(address))
        return ban_target_of_address(out, address);
    for (unsigned bit = bits; bit < 128; bit++)
        address.host[bit / 8] &= (uint8_t) ~(0x80U >> bit % 8);
    char host[HOST_TEXT_SIZE];
    text_format(out, KEY_TEXT_SIZE, "%s/%u", address_host_text(host, address),
                address_is_ipv4(address) ? bits - IPV4_START : bits);
    return out;
}

bool ban_target_parse(char out[KEY_TEXT_SIZE], const char *text, Error *error)
{
    PublicKey key;
    AddressRange range = {0};
    if (key_parse(&key, text))
        key_text(out, key);
    else if (!address_range_parse(text, &range, error))
        return error_set(
            error, "\"%s\" is neither a key, an address nor a range such as 192.0.2.0/24", text);
    else if (range.bits < widest_range(range.first))
        return error_set(
            error, "%s is too wide: a ban takes at most a /8 of IPv4, or a /16 of IPv6", text);
    else
        target_of_range(out, range.first, range.bits);
    return true;
}

bool ban_holds(const Ban *ban, int64_t now)
{
    return ban->expires == 0 || now < ban->expires;
}

Error ban_notice(const Ban *ban, int64_t now)
{
    char term[48] = "";
    const long long minutes = (ban->expires - now + 59) / 60;
    if (minutes > 48LL * 60)
        text_format(term, sizeof term, " for %lld days", (minutes + 720) / 1440);
    else if (minutes > 120)
        text_format(term, sizeof term, " for %lld hours", (minutes + 30) / 60);
    else if (ban->expires != 0)
        text_format(term, sizeof term, " for %lld minute%s", minutes, minutes == 1 ? "" : "s");
    Error notice;
    error_set(&notice, "you are banned from this server%s%s%s", term, *ban->reason ? ": " : "",
              ban->reason);
    return notice;
}

static Ban *ban_on(const Bans *bans, const char *target)
{
    Ban *ban = NULL;
    HASH_FIND_STR(bans->by_target, target, ban);
    return ban;
}

void bans_clear(Bans *bans)
{
    Ban *ban = bans->by_target;
    HASH_CLEAR(hh, bans->by_target);
    *bans = (Bans){0};
    for (Ban *next; ban; ban = next) {
        next = ban->hh.next;
        free(ban);
    }
}

void bans_drop(Bans *bans, const char *target)
{
    Ban *ban = ban_on(bans, target);
    if (ban)
        HASH_DEL(bans->by_target, ban);
    free(ban);
}

void bans_put(Bans *bans, const Ban *ban)
{
    Ban *copy = allocate(1, sizeof *copy);
    *copy = *ban;
    AddressRange range;
    if (strchr(ban->target, '/') && address_range_parse(ban->target, &range, &(Error){0}))
        bans->has_range[range.bits] = true;
    bans_drop(bans, copy->target);
    HASH_ADD_STR(bans->by_target, target, copy);
}

const Ban *bans_find(const Bans *bans, const char *target, int64_t now)
{
    const Ban *ban = ban_on(bans, target);
    return ban && ban_holds(ban, now) ? ban : NULL;
}

/* It costs a look-up for each length of prefix in use, however many ranges there are. */
const Ban *bans_match_address(const Bans *bans, Address address, int64_t now)
{
    char target[KEY_TEXT_SIZE];
    const Ban *ban = bans_find(bans, ban_target_of_address(target, address), now);
    for (unsigned bits = widest_range(address); !ban && bits < network_bits(address); bits++)
        if (bans->has_range[bits])
            ban = bans_find(bans, target_of_range(target, address, bits), now);
    return ban;
}
