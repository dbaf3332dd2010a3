/* The main menu. */
#pragma once

#include "client/view/app.h"

Screen *home_screen(App *app);
