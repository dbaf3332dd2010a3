#include "client/game/medal.h"

static const struct {
    const char *name;
    uint64_t percent; /* of par */
} medals[] = {
    [MEDAL_NONE] = {"No medal", 0},   [MEDAL_BRONZE] = {"Bronze", 200},
    [MEDAL_SILVER] = {"Silver", 150}, [MEDAL_GOLD] = {"Gold", 120},
    [MEDAL_ACE] = {"Ace", 100},
};

uint32_t medal_time(Medal medal, uint32_t par_ms)
{
    const uint64_t time_ms = par_ms * medals[medal].percent / 100;
    return time_ms < UINT32_MAX ? (uint32_t)time_ms : UINT32_MAX;
}

Medal medal_for(uint32_t time_ms, uint32_t par_ms)
{
    for (Medal medal = MEDAL_ACE; time_ms > 0 && medal > MEDAL_NONE; medal--)
        if (time_ms <= medal_time(medal, par_ms))
            return medal;
    return MEDAL_NONE;
}

const char *medal_name(Medal medal)
{
    return medals[medal].name;
}
