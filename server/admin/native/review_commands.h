/* The admin commands for runs that are held for review. To approve one is to restore it, as
 * withheld_commands.h does. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_held, admin_review, admin_reject;
