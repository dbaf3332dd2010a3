#include "client/cli/released_bans.h"

#include "protocol/transport/address.h"
#include "shared/platform/clock.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"
#include "shared/store/entry_kinds.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct {
    RecordStore *store;
    Error *error;
    bool well;
} Reading;

/* A file that was written by hand may spell its target differently from the server. */
static bool spell_target(char out[KEY_TEXT_SIZE], const char *text)
{
    PublicKey key;
    Address address;
    if (key_parse(&key, text))
        key_text(out, key);
    else if (address_parse_host(text, &address))
        address_host_text(out, address_network(address));
    else
        return false;
    return true;
}

static bool put_ban(RecordStore *store, const json_t *ban, Error *error)
{
    const char *given = json_string_value(json_object_get(ban, "target"));
    const json_t *expires = json_object_get(ban, "expires");
    char target[KEY_TEXT_SIZE];
    if (!given || !spell_target(target, given) ||
        !(json_is_null(expires) || json_is_integer(expires)))
        return error_set(error, "it is not JSON with a key or an address as its \"target\", and "
                                "null or a date as \"expires\"");
    json_t *value = json_pack("{sO*}", "reason", json_object_get(ban, "reason"));
    char *text = json_dumps(value, JSON_COMPACT);
    const StoreEntry entry = {BAN_KIND, target, text, json_integer_value(expires)};
    const bool put = store_put_entries(store, &entry, 1, clock_unix_time(), error);
    free(text);
    json_decref(value);
    return put;
}

static void read_file(void *context, const FileEntry *entry)
{
    Reading *reading = context;
    if (!reading->well)
        return;
    TextFile file;
    reading->well = text_file_read(entry->path, 1, &file, reading->error);
    if (reading->well) {
        json_t *ban = json_loadb(file.text, file.size, 0, NULL);
        reading->well = put_ban(reading->store, ban, reading->error);
        json_decref(ban);
        free(file.text);
    }
    if (!reading->well)
        error_within(reading->error, "%s: mend or delete this ban", entry->path);
}

bool released_bans_read(RecordStore *store, const char *folder, Error *error)
{
    char bans[PATH_SIZE];
    Reading reading = {store, error, fs_join(bans, folder, "bans", error)};
    if (reading.well)
        fs_list(bans, ".json", read_file, &reading);
    return reading.well;
}
