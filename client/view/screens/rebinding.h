#pragma once

#include "client/view/app.h"

/* Lets the player choose each action's keys, and saves them. Leaving shows `back`. */
Screen *rebinding_screen(App *app, Screen *(*back)(App *app));
