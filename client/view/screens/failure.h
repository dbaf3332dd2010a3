/* Says why the game cannot go on, here and on stderr, and then ends the program with status 1. */
#pragma once

#include "client/view/app.h"

Screen *failure_screen(App *app, const Error *cause);
