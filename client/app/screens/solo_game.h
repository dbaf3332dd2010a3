/* One player against the clock, or in a workshop, which has no clock. It needs no server. */
#pragma once

#include "client/app/app.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/game.h"

/* The course must be for one seat. */
Screen *solo_game_screen(App *app, const CatalogueEntry *entry);

/* The player's run. `screen` is what solo_game_screen returned. */
const RunState *solo_game_run(const Screen *screen);
