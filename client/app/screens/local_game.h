/* Starts a server of the player's own, and then enters the room that suits the course.
 * A course that is a file is loaded again whenever it is saved. */
#pragma once

#include "client/app/screens/in_game.h"

/* The visit's address and room are filled in. `course` may be NULL. */
Screen *local_game_screen(const JoinRequest *join_request, const char *course);
