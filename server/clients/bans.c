#include "server/clients/bans.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

const char *ban_target_of_address(char out[KEY_TEXT_SIZE], Address address)
{
    return address_host_text(out, address_network(address));
}

bool ban_target_parse(char out[KEY_TEXT_SIZE], const char *text)
{
    PublicKey key;
    Address address = {0};
    if (key_parse(&key, text))
        key_text(out, key);
    else if (address_parse_host(text, &address))
        ban_target_of_address(out, address);
    else
        return false;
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
    bans_drop(bans, copy->target);
    HASH_ADD_STR(bans->by_target, target, copy);
}

const Ban *bans_find(const Bans *bans, const char *target, int64_t now)
{
    const Ban *ban = ban_on(bans, target);
    return ban && ban_holds(ban, now) ? ban : NULL;
}

const Ban *bans_match(const Bans *bans, PublicKey key, Address address, int64_t now)
{
    char target[KEY_TEXT_SIZE];
    const Ban *ban = bans_find(bans, key_text(target, key), now);
    return ban ? ban : bans_find(bans, ban_target_of_address(target, address), now);
}
