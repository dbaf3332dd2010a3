/* The page on which a team at one machine chooses its course. */
#pragma once

#include "client/app/app.h"

Screen *together_menu_screen(App *app);
