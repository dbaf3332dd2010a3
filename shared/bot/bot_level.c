#include "shared/bot/bot_level.h"

#include "shared/base/suggest.h"

const char *const bot_level_names[BOT_LEVEL_COUNT] = {"mixed", "easy", "medium", "hard", "expert"};

bool bot_level_parse(const char *name, BotLevel *level, Error *error)
{
    size_t index = 0;
    if (!suggest_find(name, bot_level_names, BOT_LEVEL_COUNT, "bot level", &index, error))
        return false;
    *level = (BotLevel)index;
    return true;
}
