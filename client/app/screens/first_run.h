/* The first launch: a name, and the offer of the workshops. */
#pragma once

#include "client/app/app.h"

Screen *first_run_screen(App *app);
