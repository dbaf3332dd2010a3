/* Translates between the types of local_server.h and the core server's, on any platform. */
#pragma once

#include "client/host/local_server.h"
#include "server/admin/command.h"

/* Release the result with server_settings_clear. */
ServerSettings server_adapter_settings(const LocalServerOptions *options);
/* Starts the admin command that carries out `command`. */
AdminCommand *server_adapter_start(const AdminTarget *target, const HostCommand *command);
/* Fills in all but the address and the port. */
void server_adapter_read_status(const Server *server, LocalServerStatus *status);
