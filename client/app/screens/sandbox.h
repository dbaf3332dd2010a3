/* The sandbox screen: an offline playground for every kit and prop, with no timer or results. */
#pragma once

#include "client/app/app.h"

Screen *sandbox_screen(double now);
