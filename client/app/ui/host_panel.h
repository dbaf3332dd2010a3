/* What the host can do to a server of their own, as rows of somebody's menu: share its address,
 * pick courses, set bots, start a heat and kick. It works through the admin socket. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/host/local_server.h"

/* Its rows' ids are this and up. */
enum { HOST_PANEL_ROWS = 200 };

typedef struct HostPanel HostPanel;

/* Takes over `server`, which was made from `plan` and is listening. */
HostPanel *host_panel_create(LocalServer *server, const LocalServerOptions *plan);
/* Ends the server. Accepts NULL. */
void host_panel_destroy(HostPanel *host_panel);

LocalServer *host_panel_server(const HostPanel *host_panel);
/* Whether it was started for others to play on. */
bool host_panel_is_public(const HostPanel *host_panel);
/* As of the latest host_panel_list. */
bool host_panel_has_clients(const HostPanel *host_panel);
/* The room that its rows act on. */
const char *host_panel_room(const HostPanel *host_panel);
void host_panel_choose_room(HostPanel *host_panel, const char *room);

/* Call it every frame, shown or not. Fails once the server has ended. */
bool host_panel_update(HostPanel *host_panel, Error *error);
/* Also puts what came of the last order in the menu's message. `own_name` is not to be kicked. */
void host_panel_list(HostPanel *host_panel, Menu *menu, const char *own_name, double now);
/* Passes over a pick that is not of its rows. */
void host_panel_pick(HostPanel *host_panel, Menu *menu, MenuSelection selection);
