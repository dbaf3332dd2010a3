/* Reads the server's configuration file. */
#pragma once

#include "server/room/room_set.h"

/* Reads the file over what `settings` holds. They keep the pointer `path`. */
bool config_file_read(const char *path, ServerSettings *settings, Error *error);
