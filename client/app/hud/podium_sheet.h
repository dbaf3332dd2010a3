/* The sheet after a heat: the steps, the results and the vote. */
#pragma once

#include "client/app/hud/vote_strip.h"
#include "client/net/session.h"

/* The parts of a sheet. The steps are beside the table, or above it in an upright window. */
typedef struct {
    Bounds steps, table, foot;
} SheetParts;

/* Draws a sheet and its heading, below `ceiling`, with `foot_height` kept free under it. */
SheetParts podium_sheet_begin(const Frame *frame, double ceiling, double foot_height,
                              const char *title, const char *news, const char *aside);

void podium_sheet_draw(const Frame *frame, const Session *session, VoteStrip *vote, double ceiling,
                       int seconds_left);
