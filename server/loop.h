/* Runs a server in real time, on libuv. */
#pragma once

#include "server/config/config.h"
#include "server/server.h"
#include "server/web/web.h"

/* Says where it listens, then returns after SIGINT or SIGTERM. SIGHUP reloads. With
 * `exit_with_stdin`, also once the pipe on its standard input closes. `web` may be NULL. */
void loop_run(Server *server, Web *web, const Config *config);
