/* The first launch: a name, and the offer of the workshops. */
#pragma once

#include "client/view/app.h"

Screen *welcome_screen(App *app);
