/* Chooses a server: a typed address, a recent one, or one found on the local network. */
#pragma once

#include "client/view/app.h"
#include "client/view/screens/visit.h"

/* The visit's address is filled in; its texts must outlive the screen. */
Screen *browser_screen(App *app, const Visit *visit);
