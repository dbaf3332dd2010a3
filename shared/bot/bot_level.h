/* How strong a room's bots are. */
#pragma once

#include "shared/base/error.h"

/* Settings files hold these numbers. Mixed bots range from a novice to an ace. */
typedef enum {
    BOTS_MIXED,
    BOTS_EASY,
    BOTS_MEDIUM,
    BOTS_HARD,
    BOTS_EXPERT,
    BOT_LEVEL_COUNT
} BotLevel;

extern const char *const bot_level_names[BOT_LEVEL_COUNT];

bool bot_level_parse(const char *name, BotLevel *level, Error *error);
