/* Solo play: starts the player's own server, and joins the room that suits the course. A course
 * that is a file is reloaded whenever it is saved. A course for a team goes to the page that
 * picks its seats instead, and a workshop is played without a server. */
#pragma once

#include "client/app/screens/in_game.h"

/* It fills in the request's address and room. `course` may be NULL. */
Screen *local_game_screen(const JoinRequest *join_request, const char *course);
