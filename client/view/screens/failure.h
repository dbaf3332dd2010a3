/* Says why a visit cannot go on, here and on stderr, and offers to try again: with a password or
 * another name, if that is what the server wants. */
#pragma once

#include "client/view/app.h"
#include "client/view/screens/visit.h"

Screen *failure_screen(App *app, const Visit *visit, FarewellCause cause, const Error *reason);
