/* Starts a server of the player's own, and then enters the room that suits the course.
 * A course that is a file is loaded again whenever it is saved. */
#pragma once

#include "client/view/screens/online.h"

/* The visit's address and room are filled in. `course` may be NULL. */
Screen *hosting_screen(const Visit *visit, const char *course);
