#include "server/clients/bans.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <errno.h>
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

json_t *ban_json(const Ban *ban)
{
    return json_pack("{ss so ss}", "target", ban->target, "expires",
                     ban->expires ? json_integer(ban->expires) : json_null(), "reason",
                     ban->reason);
}

static bool path_of(char out[PATH_SIZE], const Ban *ban, const char *data, Error *error)
{
    char name[2 * KEY_TEXT_SIZE];
    text_format(name, sizeof name, "bans/%s.json", ban->target);
    return fs_join(out, data, name, error);
}

bool ban_save(const Ban *ban, const char *data, Error *error)
{
    char path[PATH_SIZE];
    char text[1024];
    json_t *object = ban_json(ban);
    size_t size = json_dumpb(object, text, sizeof text - 1, 0);
    json_decref(object);
    text[size++] = '\n';
    return path_of(path, ban, data, error) &&
           fs_write(path, text, size, WRITE_DURABLY | WRITE_PRIVATELY, error);
}

bool ban_erase(const Ban *ban, const char *data, Error *error)
{
    char path[PATH_SIZE];
    return path_of(path, ban, data, error) &&
           (fs_remove(path) || error_set(error, "cannot remove %s: %s", path, strerror(errno)));
}

static bool read_ban(Ban *ban, const char *path, Error *error)
{
    TextFile document;
    if (!text_file_read(path, 1, &document, error))
        return error_within(error, "%s: mend or delete this ban", path);
    json_error_t fault;
    json_t *object = json_loadb(document.text, document.size, 0, &fault);
    free(document.text);
    const char *target;
    const char *reason;
    json_t *expires;
    bool well = object && json_unpack_ex(object, &fault, 0, "{ss so ss}", "target", &target,
                                         "expires", &expires, "reason", &reason) == 0;
    if (!object) {
        error_set(error, "line %d: %s", fault.line, fault.text);
    } else if (!well) {
        error_set(error, "%s", fault.text);
    } else if (!ban_target_parse(ban->target, target)) {
        well = error_set(error, "\"%s\" is neither a key nor an address", target);
    } else if (!json_is_null(expires) && !json_is_integer(expires)) {
        well = error_set(error, "\"expires\" is neither null nor seconds since 1970");
    } else {
        ban->expires = json_integer_value(expires);
        text_copy(ban->reason, sizeof ban->reason, reason);
    }
    json_decref(object);
    return well || error_within(error, "%s: mend or delete this ban", path);
}

typedef struct {
    Bans *bans;
    int64_t now;
    Error *error;
    bool failed;
} Loading;

static void load_ban(void *context, const FileEntry *entry)
{
    Loading *loading = context;
    Ban ban = {0};
    if (!read_ban(&ban, entry->path, loading->error))
        loading->failed = true;
    else if (ban_holds(&ban, loading->now))
        bans_put(loading->bans, &ban);
    else
        fs_remove(entry->path);
}

bool bans_load(Bans *bans, const char *data, int64_t now, Error *error)
{
    char folder[PATH_SIZE];
    if (!fs_join(folder, data, "bans", error))
        return false;
    Loading loading = {bans, now, error, false};
    fs_list(folder, ".json", load_ban, &loading);
    return !loading.failed;
}

void bans_clear(Bans *bans)
{
    free(bans->items);
    json_decref(bans->index);
    *bans = (Bans){0};
}

static Ban *ban_on(const Bans *bans, const char *target)
{
    const json_t *place = json_object_get(bans->index, target);
    return place ? &bans->items[json_integer_value(place)] : NULL;
}

void bans_drop(Bans *bans, const char *target)
{
    Ban *ban = ban_on(bans, target);
    if (!ban)
        return;
    const Ban last = bans->items[--bans->count];
    json_integer_set(json_object_get(bans->index, last.target), ban - bans->items);
    json_object_del(bans->index, target);
    *ban = last;
}

void bans_put(Bans *bans, const Ban *ban)
{
    bans_drop(bans, ban->target);
    if (!bans->index)
        bans->index = json_object();
    json_object_set_new(bans->index, ban->target, json_integer((json_int_t)bans->count));
    bans->items = reserve(bans->items, &bans->capacity, bans->count + 1, sizeof *ban);
    bans->items[bans->count++] = *ban;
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
