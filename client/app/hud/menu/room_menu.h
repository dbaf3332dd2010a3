/* The in-game menu: rooms, playing or watching, the vote, and leaving. Its other pages are the
 * settings, the wardrobe, the players, the team and, on the player's own server, the host's
 * controls. */
#pragma once

#include "client/app/hud/menu/players_menu.h"
#include "client/app/hud/menu/team_menu.h"
#include "client/app/input/controls.h"
#include "client/app/ui/host_panel.h"
#include "client/app/ui/settings_rows.h"
#include "client/app/ui/wardrobe_rows.h"
#include "client/net/session.h"

typedef enum {
    ROOM_MENU_MAIN,
    ROOM_MENU_SETTINGS,
    ROOM_MENU_WARDROBE,
    ROOM_MENU_HOST,
    ROOM_MENU_PLAYERS,
    ROOM_MENU_TEAM
} RoomMenuPage;

/* Set the pointers; the rest may start as zero, which is closed. */
typedef struct {
    Session *session;
    Profile *profile;
    HostPanel *host_panel; /* NULL on somebody else's server */

    bool open;
    bool *ghosts_hidden; /* set it to give the ghosts a row, for those with no key for them */
    bool paused;         /* its owner has paused the game */
    RoomMenuPage page;
    SettingsRows settings;
    WardrobeRows wardrobe;
    TeamMenu team;
    PlayersMenu players;
    bool lacked_team; /* at the last room_menu_follow_team */
    Menu menu;
} RoomMenu;

void room_menu_open(RoomMenu *room_menu, double now);
void room_menu_open_team(RoomMenu *room_menu, double now);
/* Call it every frame in which the menu may open. It shows the team's page when the player comes to
 * need partners or is invited, and closes that once they have them. */
void room_menu_follow_team(RoomMenu *room_menu, double now);
/* Whether it shows the team or the players. Those pages have text fields, and need the game to go
 * on. */
bool room_menu_is_about_others(const RoomMenu *room_menu);
/* Shows the server's answer to a command that the menu gave. */
void room_menu_hear(RoomMenu *room_menu, const ChatLine *line);
void room_menu_close(RoomMenu *room_menu);
/* Call these only while it is open. An event returns ACTION_LEAVE or ACTION_BOARDS if the player
 * chose that, and otherwise ACTION_NONE. */
Action room_menu_event(RoomMenu *room_menu, const SDL_Event *event);
void room_menu_update(RoomMenu *room_menu, double now);
