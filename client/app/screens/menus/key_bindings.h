/* The screen on which the player changes keys and pad buttons. */
#pragma once

#include "client/app/app.h"

Screen *key_bindings_screen(App *app);
