/* Runs a server in real time, on libuv. */
#pragma once

#include "server/config/config.h"
#include "server/http/http_server.h"
#include "server/server.h"

/* Says where it listens, then returns after SIGINT or SIGTERM. SIGHUP reloads. With
 * `exit_with_stdin`, also once the pipe on its standard input closes. `http` may be NULL. */
void event_loop_run(Server *server, HttpServer *http, const Config *config);
