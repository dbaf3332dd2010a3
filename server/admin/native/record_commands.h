/* The admin commands that list and delete records, and free names. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_records, admin_remove_record, admin_free_name;

/* For a command's job: a connection of its own to the server's store, which it must close. NULL,
 * with the command's error set, on failure. */
RecordStore *admin_open_store(AdminCommand *command, StoreAccess access);
