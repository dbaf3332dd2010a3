/* The host's controls for their own server, as rows for a menu: sharing its link or address,
 * picking courses, setting bots, starting a heat and kicking. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/host/local_server.h"

/* Its rows' ids are this and up. */
enum { HOST_PANEL_ROWS = 200 };

typedef struct HostPanel HostPanel;

/* Takes over `server`, which has started. A public one is for others to play on. */
HostPanel *host_panel_create(LocalServer *server, bool is_public);
HostPanel *host_panel_retain(HostPanel *panel);
/* The last release stops the server. Accepts NULL. */
void host_panel_release(HostPanel *panel);

LocalServer *host_panel_server(const HostPanel *panel);
bool host_panel_is_public(const HostPanel *panel);
/* What to give a friend: the site's link, or "" if there is none, and the server's address. */
const char *host_panel_link(const HostPanel *panel);
const char *host_panel_address(const HostPanel *panel);
/* The room that its rows act on. */
const char *host_panel_room(const HostPanel *panel);
void host_panel_choose_room(HostPanel *panel, const char *room);

/* Call it every frame, shown or not. It pauses the game if that is wanted and the player is alone
 * on a server that is not public, and returns whether the game is paused. */
bool host_panel_update(HostPanel *panel, bool wants_pause);
/* Also shows the outcome of the last command in the menu's message. The player is `own_name`. */
void host_panel_list(HostPanel *panel, Menu *menu, const char *own_name);
/* Starts the heat in that room for everybody, ready or not. */
void host_panel_start_heat(HostPanel *panel, const char *room);
/* Ignores a selection that is not one of its rows. */
void host_panel_pick(HostPanel *panel, Menu *menu, MenuSelection selection);
