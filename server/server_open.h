/* Starts a server natively: opens its data folder, loads its courses, and makes its transports. */
#pragma once

#include "server/server.h"

/* It waits for the disk and the resolver. Release the server with server_destroy. */
Server *server_open(const ServerSettings *settings, Error *error);
