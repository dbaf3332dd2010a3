/* Ban files: the JSON files in the data folder's "bans", in which release 0.1.0 kept its bans. They
 * hold on the servers of that folder. New bans go to the store instead. */
#pragma once

#include "server/clients/bans.h"

#include <jansson.h>

json_t *ban_json(const Ban *ban);

/* These wait for the disk. Loading deletes the bans that have expired. */
bool ban_files_erase(const char *target, const char *data, Error *error);
bool ban_files_load(Bans *bans, const char *data, int64_t now, Error *error);
