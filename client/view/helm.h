/* What the host can do to a server of their own, as rows of somebody's menu: share its address,
 * pick courses, set bots, start a heat and kick. It works through the admin socket. */
#pragma once

#include "client/view/local_server.h"
#include "client/view/menu/menu.h"

/* Its rows' ids are this and up. */
enum { HELM_ROWS = 200 };

typedef struct Helm Helm;

/* Takes over `server`, which was made from `plan` and is listening. */
Helm *helm_create(LocalServer *server, const ServerPlan *plan);
/* Ends the server. Accepts NULL. */
void helm_destroy(Helm *helm);

LocalServer *helm_server(const Helm *helm);
/* Whether it was started for others to play on. */
bool helm_is_public(const Helm *helm);
/* As of the latest helm_list. */
bool helm_has_clients(const Helm *helm);
/* The room that its rows act on. */
const char *helm_room(const Helm *helm);
void helm_choose_room(Helm *helm, const char *room);

/* Call it every frame, shown or not. Fails once the server has ended. */
bool helm_update(Helm *helm, Error *error);
/* Also puts what came of the last order in the menu's message. `own_name` is not to be kicked. */
void helm_list(Helm *helm, Menu *menu, const char *own_name, double now);
/* Passes over a pick that is not of its rows. */
void helm_pick(Helm *helm, Menu *menu, Picked picked);
