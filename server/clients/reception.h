/* Reception: takes a listener's events, and hands each to its client. */
#pragma once

#include "server/clients/server_state.h"

/* Goes on until the listener has no more. */
void reception_read(Server *server, Listener *listener);
