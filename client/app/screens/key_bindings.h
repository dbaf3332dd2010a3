#pragma once

#include "client/app/app.h"

/* Lets the player choose each action's keys, and saves them. Leaving shows `back`. */
Screen *key_bindings_screen(App *app, Screen *(*back)(App *app));
