/* The menu over a game on a server: rooms, playing or watching, the vote, and leaving. Behind it
 * are the settings and, on a server of the player's own, the host's controls. */
#pragma once

#include "client/app/input/controls.h"
#include "client/app/ui/host_panel.h"
#include "client/app/ui/settings_rows.h"
#include "client/net/session.h"

typedef enum { ROOM_MENU_FRONT, ROOM_MENU_SETTINGS, ROOM_MENU_HOST } RoomMenuSide;

/* Set the pointers; the rest may start as zero, which is closed. */
typedef struct {
    Session *session;
    Profile *profile;
    HostPanel *host_panel; /* NULL on somebody else's server */

    bool open;
    RoomMenuSide side;
    SettingsRows settings;
    Menu menu;
} RoomMenu;

void room_menu_open(RoomMenu *room, double now);
void room_menu_close(RoomMenu *room);
/* These are for while it is open. An event returns ACTION_LEAVE or ACTION_BOARDS if the player
 * chose that, and otherwise ACTION_NONE. */
Action room_menu_event(RoomMenu *room, const SDL_Event *event);
void room_menu_update(RoomMenu *room, double now);
