/* The admin commands for bans. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_ban, admin_unban, admin_bans;
