/* The menu over a game on a server: rooms, playing or watching, the vote, and leaving. */
#pragma once

#include "client/net/session.h"
#include "client/view/menu/menu.h"

/* All zero is closed. */
typedef struct {
    bool open;
    Menu menu;
} RoomMenu;

void room_menu_open(RoomMenu *room, Session *session);
/* These are for while it is open. An event returns whether the player chose to leave. */
bool room_menu_event(RoomMenu *room, Session *session, const SDL_Event *event);
void room_menu_update(RoomMenu *room, Session *session);
