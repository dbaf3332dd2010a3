/* The admin commands that open a loopback server to spectators, and close it again. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_open, admin_close;
