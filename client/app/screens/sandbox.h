/* A playground for every kit and prop. It has no server, no clock and no results. */
#pragma once

#include "client/app/app.h"

/* The built-in course that it is played on. */
#define SANDBOX_NAME "sandbox"

Screen *sandbox_screen(double now);
