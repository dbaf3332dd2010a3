/* Reloading: a job reads the configuration and the courses again, and the tick thread applies them.
 */
#pragma once

#include "server/config/config.h"
#include "server/server.h"

typedef struct Reloader Reloader;

typedef struct {
    bool ok;
    char text[sizeof(Error) + 64]; /* a sentence, which has been logged */
} ReloadOutcome;

/* `config` is what the server started with, and outlives the reloader. */
Reloader *reloader_create(Server *server, const Config *config);
/* Waits for a load under way, and discards it. The server's settings go back to the first ones.
 * Accepts NULL. */
void reloader_destroy(Reloader *reloader);

/* Returns a ticket for reloader_outcome. A request during a load gets a later load. */
uint64_t reloader_request(Reloader *reloader);
/* Applies a load that has ended. It never waits. */
void reloader_update(Reloader *reloader);
/* NULL until the ticket's load has ended. */
const ReloadOutcome *reloader_outcome(const Reloader *reloader, uint64_t ticket);
