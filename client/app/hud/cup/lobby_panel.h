/* The lobby's panel: who is here, who is ready, and how to join them. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/host/local_server.h"
#include "client/net/session.h"

/* It takes the standings' corner. `invitation` is NULL unless the player is hosting others. Returns
 * the y at which the next panel can start. */
double lobby_panel_draw(const Frame *frame, const Session *session,
                        const LocalInvitation *invitation);
