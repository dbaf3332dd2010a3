/* A playground for every kit and prop. It has no server, no clock and no results. */
#pragma once

#include "client/app/app.h"

Screen *sandbox_screen(double now);
