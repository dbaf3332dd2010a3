/* The in-game menu's pages about other players: a player's own mute and vote to kick, and all that
 * a role allows. The server lists the rows, and each choice is sent as a chat command. */
#pragma once

#include "client/app/ui/menu.h"
#include "client/net/session.h"

/* Set `session`; the rest may start as zero. */
typedef struct {
    Session *session;
    ListingSubject subject;
    bool has_chosen; /* the page is that of `chosen`, and not the list */
    ListingRow chosen;
    char title[LISTING_TEXT_SIZE];
    TextField filter, words; /* `words` are a reason, or a command's operands */
    int term, role;
    bool by_address, withhold_records;
    double now, sent_at; /* what the server says soon after a command is shown as its answer */
} PlayersMenu;

void players_menu_open(PlayersMenu *players);
/* Lists the rows, from menu_begin to menu_end. Call it every frame. */
void players_menu_list(PlayersMenu *players, Menu *menu, double now);
/* Returns false if the player has gone back from the first page. */
bool players_menu_pick(PlayersMenu *players, Menu *menu, MenuSelection selection);
void players_menu_hear(const PlayersMenu *players, Menu *menu, const ChatLine *line);
