/* Bans on disk. Each is a JSON file in the data folder's "bans", so servers that share the folder
 * never overwrite each other's. */
#pragma once

#include "server/clients/bans.h"

#include <jansson.h>

json_t *ban_json(const Ban *ban);

/* These wait for the disk. Loading deletes the bans that have expired. */
bool ban_save(const Ban *ban, const char *data, Error *error);
bool ban_erase(const Ban *ban, const char *data, Error *error);
bool bans_load(Bans *bans, const char *data, int64_t now, Error *error);
