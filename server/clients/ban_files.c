#include "server/clients/ban_files.h"

#include "shared/base/text.h"
#include "shared/platform/file_system.h"

#include <errno.h>
#include <string.h>

json_t *ban_json(const Ban *ban)
{
    return json_pack("{ss so ss ss ss}", "target", ban->target, "expires",
                     ban->expires ? json_integer(ban->expires) : json_null(), "reason", ban->reason,
                     "name", ban->name, "by", ban->by);
}

static bool read_ban(Ban *ban, const char *path, Error *error)
{
    BanFile file;
    if (!ban_file_read(&file, path, error) || !ban_target_parse(ban->target, file.target, error))
        return error_within(error, "%s: mend or delete this ban", path);
    ban->expires = file.expires;
    text_copy(ban->reason, sizeof ban->reason, file.reason);
    return true;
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

bool ban_files_load(Bans *bans, const char *data, int64_t now, Error *error)
{
    char folder[PATH_SIZE];
    if (!fs_join(folder, data, "bans", error))
        return false;
    Loading loading = {bans, now, error, false};
    fs_list(folder, ".json", load_ban, &loading);
    return !loading.failed;
}

typedef struct {
    const char *target;
    Error *error;
    bool failed;
} Erasing;

static void erase_if_of_target(void *context, const FileEntry *entry)
{
    Erasing *erasing = context;
    Ban ban = {0};
    if (read_ban(&ban, entry->path, &(Error){0}) && strcmp(ban.target, erasing->target) == 0 &&
        !fs_remove(entry->path))
        erasing->failed =
            !error_set(erasing->error, "cannot remove %s: %s", entry->path, strerror(errno));
}

/* A file that was written by hand may have any name. */
bool ban_files_erase(const char *target, const char *data, Error *error)
{
    char folder[PATH_SIZE];
    if (!fs_join(folder, data, "bans", error))
        return false;
    Erasing erasing = {target, error, false};
    fs_list(folder, ".json", erase_if_of_target, &erasing);
    return !erasing.failed;
}
