/* The records of the player's own server, each with its replay. */
#pragma once

#include "client/view/app.h"

Screen *boards_screen(App *app);
