#pragma once

#include "client/app/app.h"

/* The key bindings screen, which saves each change. Leaving it shows `back`. */
Screen *key_bindings_screen(App *app, Screen *(*back)(App *app));
