/* The partner bot, which fills a seat beside people. It searches for no route: it follows, holds
 * and hauls. In a crane it works its own lever. */
#pragma once

#include "shared/bot/autopilot.h"
#include "shared/sim/game.h"

typedef struct {
    int seat;
    int leader; /* the neighbouring seat that it follows */
    Autopilot autopilot;
} PartnerBot;

/* Bit n of `people` is set if a person has seat n. Some other seat than the bot's should. */
PartnerBot partner_bot_create(int seat, unsigned people);

/* Call it once for each tick. In a race, the input is a function of the state alone. */
Input partner_bot_next(PartnerBot *bot, const RunState *state, const Level *level);
