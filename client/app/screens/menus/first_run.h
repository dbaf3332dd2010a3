/* The first-run screen: asks for a name, and offers the workshops. */
#pragma once

#include "client/app/app.h"

Screen *first_run_screen(App *app);
