/* Asks how a server for others should be, and starts it. */
#pragma once

#include "client/app/app.h"

Screen *host_setup_screen(App *app);
