/* Chooses what to play alone: a cup, a course, a workshop, the sandbox or a file. */
#pragma once

#include "client/app/app.h"

Screen *play_menu_screen(App *app);
