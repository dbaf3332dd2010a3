#include "server/clients/ban_files.h"

#include "shared/base/text.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

json_t *ban_json(const Ban *ban)
{
    return json_pack("{ss so ss ss ss}", "target", ban->target, "expires",
                     ban->expires ? json_integer(ban->expires) : json_null(), "reason", ban->reason,
                     "name", ban->name, "by", ban->by);
}

static bool read_ban(Ban *ban, const char *path, Error *error)
{
    TextFile file;
    if (!text_file_read(path, 1, &file, error))
        return error_within(error, "%s: mend or delete this ban", path);
    json_error_t fault;
    json_t *object = json_loadb(file.text, file.size, 0, &fault);
    free(file.text);
    const char *target;
    const char *reason;
    json_t *expires;
    bool valid = object && json_unpack_ex(object, &fault, 0, "{ss so ss}", "target", &target,
                                          "expires", &expires, "reason", &reason) == 0;
    if (!object) {
        error_set(error, "line %d: %s", fault.line, fault.text);
    } else if (!valid) {
        error_set(error, "%s", fault.text);
    } else if (!ban_target_parse(ban->target, target, error)) {
        valid = false;
    } else if (!json_is_null(expires) && !json_is_integer(expires)) {
        valid = error_set(error, "\"expires\" is neither null nor seconds since 1970");
    } else {
        ban->expires = json_integer_value(expires);
        text_copy(ban->reason, sizeof ban->reason, reason);
    }
    json_decref(object);
    return valid || error_within(error, "%s: mend or delete this ban", path);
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
