/* Reads the configuration again, away from the tick thread, and puts it in force. */
#pragma once

#include "server/config/config.h"
#include "server/server.h"

#include <uv.h>

typedef struct Reloader Reloader;

/* `outcome` is a sentence, and has been logged. */
typedef void ReloadDone(void *context, bool succeeded, const char *outcome);

/* `config` is what the server started with, and outlives it. Also starts the search for routes. */
Reloader *reloader_create(uv_loop_t *uv, Server *server, const Config *config);
/* Call it after giving a room bots, which need routes. */
void reloader_find_routes(Reloader *reloader);
/* Gives up the work under way, so that the loop can end. */
void reloader_stop(Reloader *reloader);
/* Once the loop has ended. */
void reloader_destroy(Reloader *reloader);

/* `done` may be NULL. Otherwise it is called once, later, on the loop's thread. */
void reload_request(Reloader *reloader, ReloadDone *done, void *context);
