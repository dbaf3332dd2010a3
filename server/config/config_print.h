/* Prints settings as a configuration file, for --check-config. */
#pragma once

#include "server/room/room_set.h"

/* Every key with its value, on stdout, with the rooms as they were loaded. */
void config_print(ServerSettings *settings, const RoomSet *room_set);
