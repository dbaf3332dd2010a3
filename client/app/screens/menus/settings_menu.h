/* The settings screen, opened from the main menu. */
#pragma once

#include "client/app/app.h"

Screen *settings_menu_screen(App *app);
