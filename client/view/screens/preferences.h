/* The settings, from the main menu. */
#pragma once

#include "client/view/app.h"

Screen *preferences_screen(App *app);
