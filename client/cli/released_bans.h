/* The ban files that release 0.1.0 kept in a data folder, as a store's entries. */
#pragma once

#include "shared/store/store.h"

/* Puts those that have not expired into `store`. Fails, and names the file, if one is damaged. */
bool released_bans_read(RecordStore *store, const char *folder, Error *error);
