/* Chooses what to play alone: a cup, a course, a workshop, the sandbox or a file. */
#pragma once

#include "client/view/app.h"

Screen *play_screen(App *app);
