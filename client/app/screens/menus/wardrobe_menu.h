/* The screen on which the player chooses a colour, a hat and a trail. */
#pragma once

#include "client/app/app.h"

Screen *wardrobe_menu_screen(App *app);
