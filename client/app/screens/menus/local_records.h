/* The records of the player's own server, each with its replay. */
#pragma once

#include "client/app/app.h"

Screen *local_records_screen(App *app);
