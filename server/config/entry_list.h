/* A room's entry list: a text file with a key on each line, or else a name on each. */
#pragma once

#include "server/settings.h"

/* Reads the room's `entry_list_file` into its `entrants`, which the settings then own. */
bool entry_list_load(ServerSettings *settings, TournamentSettings *room, Error *error);
