#include "client/cli/released_bans.h"

#include "protocol/transport/address.h"
#include "shared/platform/clock.h"
#include "shared/platform/file_system.h"
#include "shared/store/ban_file.h"
#include "shared/store/entry_kinds.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct {
    RecordStore *store;
    Error *error;
    bool ok;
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

static bool put_ban(RecordStore *store, const BanFile *ban, Error *error)
{
    char target[KEY_TEXT_SIZE];
    if (!spell_target(target, ban->target))
        return error_set(error, "\"%s\" is neither a key nor an address", ban->target);
    json_t *value = json_pack("{ss}", "reason", ban->reason);
    char *text = json_dumps(value, JSON_COMPACT);
    const StoreEntry entry = {BAN_KIND, target, text, ban->expires};
    const bool put = store_put_entries(store, &entry, 1, clock_unix_time(), error);
    free(text);
    json_decref(value);
    return put;
}

static void read_file(void *context, const FileEntry *entry)
{
    Reading *reading = context;
    if (!reading->ok)
        return;
    BanFile ban;
    reading->ok = ban_file_read(&ban, entry->path, reading->error) &&
                  put_ban(reading->store, &ban, reading->error);
    if (!reading->ok)
        error_within(reading->error, "%s: mend or delete this ban", entry->path);
}

bool released_bans_read(RecordStore *store, const char *folder, Error *error)
{
    char bans[PATH_SIZE];
    Reading reading = {store, error, fs_join(bans, folder, "bans", error)};
    if (reading.ok)
        fs_list(bans, ".json", read_file, &reading);
    return reading.ok;
}
