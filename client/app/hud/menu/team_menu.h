/* The page of the in-game menu on which players get together: the seats, invitations, the teams
 * that have room, and who is waiting. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/app/ui/team_link.h"
#include "client/net/session.h"

/* Set `session` and `address`; the rest may start as zero. */
typedef struct {
    Session *session;
    const char *address; /* of the server, as a friend would give it */
    const char *site;    /* its front page, or NULL if that is not known */

    TextField name;
    char title[TITLE_SIZE + 24];
    bool crane;
    char team[NAME_SIZE]; /* the player's, when the rows were last listed */
    bool invited;         /* they held an invitation then */
} TeamMenu;

/* Whether the player is in a room for teams, and not just to watch. */
bool team_menu_applies(const SessionStatus *status);
/* Whether they cannot play there until they have more partners. */
bool team_menu_is_needed(const SessionStatus *status);

/* Lists the whole page, from menu_begin to menu_end. */
void team_menu_list(TeamMenu *team_menu, Menu *menu);
void team_menu_pick(TeamMenu *team_menu, Menu *menu, MenuSelection selection);
