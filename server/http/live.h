/* /live/: the rooms' broadcasts. The tick thread records them, and the HTTP threads serve them. */
#pragma once

#include "server/clients/server_state.h"
#include "server/http/http_message.h"

#include <stdio.h>

#define LIVE_PREFIX "/live/"

typedef struct Live Live;

/* It follows the server's ticks until it is destroyed. */
Live *live_create(Server *server);
void live_destroy(Live *live);

/* `wake` is called, on an HTTP thread, when a viewer comes to a server that may be asleep. NULL
 * ends that. */
void live_set_waker(Live *live, void (*wake)(void *context), void *context);
/* On the tick thread: whether the server may sleep, with no viewer and nothing left to send. */
bool live_is_idle(const Live *live);

/* On an HTTP thread: whether the room is on air for a visitor. `may_watch` is as below. */
bool live_is_on_air(Live *live, const char *room, bool may_watch);
/* On an HTTP thread, for a path under LIVE_PREFIX. `may_watch` says whether the visitor could
 * reach the game as a spectator. */
HttpReply live_answer(Live *live, const char *path, bool may_watch, FILE *body);
