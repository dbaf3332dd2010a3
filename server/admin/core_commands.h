/* The admin commands that need only the server itself: no disk, socket or thread. */
#pragma once

#include "server/admin/lookup.h"

extern const AdminCommandDef core_commands[];
