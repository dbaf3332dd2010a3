/* The chat commands that need no role. */
#pragma once

#include "server/admin/command.h"

/* Runs the command, and answers it. False if there is none of that name. `operand` is the rest of
 * the line, or "". */
bool player_commands_run(const AdminTarget *target, Client *client, const char *name,
                         const char *operand);
