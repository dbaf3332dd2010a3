/* The main menu. */
#pragma once

#include "client/app/app.h"

Screen *main_menu_screen(App *app);
