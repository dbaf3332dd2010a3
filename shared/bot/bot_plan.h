/* What makes one run of a bot differ from the next: which route it takes, how late it starts, and
 * whether it slips. It needs no search: until the first checkpoint, a respawn puts the whole level
 * back as it began, so the route can follow any mishap. Moving parts go on through a respawn, so
 * among those a bot falters before the finish instead. In a crane only the route varies. */
#pragma once

#include "shared/bot/bot_level.h"
#include "shared/bot/solver.h"

/* In ticks of the run. */
typedef struct {
    Skill skill;      /* whose route it takes */
    uint32_t slip_at; /* it follows the route until then, and lets go; 0 if it just waits */
    uint32_t restart; /* when it respawns and takes the route in earnest; 0 if it does at once */
    uint32_t falter;  /* it brakes for so long, from twice as long before the route's end */
} BotPlan;

/* `own` is the bot's usual skill among mixed bots. The same seed gives the same plan. */
BotPlan bot_plan_draw(const Level *level, BotLevel bot_level, Skill own, uint64_t seed);

/* The input for the tick after `state`. `route` is that of the plan's skill. A slip that would
 * carry the bot past a checkpoint is cut short, as is a falter that would cost it the finish. Both
 * change the plan. */
Input bot_plan_next(BotPlan *plan, const Route *route, const RunState *state, const Level *level);
