/* Runs a server in real time, on libuv. */
#pragma once

#include "server/server.h"
#include "server/web/web.h"

/* Says where it listens, then returns after SIGINT or SIGTERM. With `exit_with_stdin`, also once
 * the pipe on its standard input closes. `web` may be NULL. */
void loop_run(Server *server, Web *web, bool exit_with_stdin);
