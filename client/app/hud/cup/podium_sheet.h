/* The sheet after a heat: the steps, the results and the vote. */
#pragma once

#include "client/app/hud/cup/vote_strip.h"
#include "client/game/emotes.h"
#include "client/net/session.h"

/* The parts of a sheet. The steps are beside the table, or above it in an upright window. */
typedef struct {
    Bounds steps, table, foot;
} SheetParts;

typedef struct {
    const char *title, *news, *aside; /* along its top */
    int rows;                         /* of its table, if there is room */
    double steps_height;              /* likewise */
    double foot_height;               /* kept free under it */
} SheetPlan;

/* Draws a sheet and its heading, below `ceiling`. */
SheetParts podium_sheet_begin(const Frame *frame, double ceiling, SheetPlan plan);

void podium_sheet_draw(const Frame *frame, const Session *session, const Emotes *emotes,
                       VoteStrip *vote, double ceiling, int seconds_left);
