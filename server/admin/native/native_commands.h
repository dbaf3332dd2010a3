/* The admin commands that need the disk, the configuration or the UDP socket. */
#pragma once

#include "server/admin/command.h"
#include "server/config/reload.h"

/* Offers these and the core commands. */
AdminTarget native_commands_target(Server *server, Reloader *reloader);
