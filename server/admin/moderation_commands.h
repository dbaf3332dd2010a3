/* The admin commands for mutes, roles and the log of acts. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_mute, admin_unmute, admin_mutes, admin_role, admin_roles, admin_log;

/* A last step for a command that has changed shared entries. It waits a few seconds for the store
 * to take them, and then adds "saved": false to the result if that has not happened. */
AdminStep admin_await_store;
