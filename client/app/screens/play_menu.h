/* The solo play menu: a cup, a course, a workshop, the sandbox or a file. */
#pragma once

#include "client/app/app.h"

Screen *play_menu_screen(App *app);
