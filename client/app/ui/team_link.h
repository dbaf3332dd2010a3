/* What to send to a friend, so that they land in the player's team. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[512];
    bool for_browsers; /* it is a link; otherwise it is a command for the desktop game */
} TeamLink;

/* `site` is the address of the server's front page, or "" if that is not known. `address` is what
 * the player joined: a WebSocket's also tells where the site is. */
TeamLink team_link(const char *site, const char *address, const char *room, const char *team);
