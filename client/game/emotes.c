#include "client/game/emotes.h"

void emotes_add(Emotes *emotes, PlayerEmote emote)
{
    int oldest = 0;
    for (int i = 0; i < EMOTES_MAX; i++) {
        if (emotes->items[i].slot == emote.slot)
            emotes->seconds_left[i] = 0;
        if (emotes->seconds_left[i] < emotes->seconds_left[oldest])
            oldest = i;
    }
    emotes->items[oldest] = emote;
    emotes->seconds_left[oldest] = EMOTE_SECONDS;
}

void emotes_elapse(Emotes *emotes, double seconds)
{
    for (int i = 0; i < EMOTES_MAX; i++)
        emotes->seconds_left[i] -= seconds;
}

Emote emotes_of(const Emotes *emotes, uint16_t slot)
{
    for (int i = 0; i < EMOTES_MAX; i++)
        if (emotes->seconds_left[i] > 0 && emotes->items[i].slot == slot)
            return emotes->items[i].emote;
    return EMOTE_NONE;
}
