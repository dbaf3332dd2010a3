/* The server's configuration file: reading it, and printing settings in the same form. */
#pragma once

#include "server/room/room_set.h"

/* Reads the file over what `settings` holds. They keep the pointer `path`. */
bool config_file_read(const char *path, ServerSettings *settings, Error *error);
/* Prints every key with its value on stdout, with the rooms as they were loaded. */
void config_file_print(ServerSettings *settings, const RoomSet *room_set);
