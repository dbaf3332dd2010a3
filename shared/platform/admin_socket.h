/* The Unix socket on which a server takes admin requests. It is "admin-PORT.sock" in the data
 * folder, so that several can share one folder. docs/administration.md describes its lines. */
#pragma once

#include "shared/platform/file_system.h"

enum { ADMIN_REQUEST_MAX = 4096, ADMIN_SOCKETS_MAX = 16 };

/* Fails if it is too long for a socket's address. */
bool admin_socket_path(char out[PATH_SIZE], const char *folder, uint16_t port, Error *error);

/* The ports of the servers that run on `folder`. It removes the sockets that crashes left. */
size_t admin_socket_list(const char *folder, uint16_t ports[ADMIN_SOCKETS_MAX]);
