/* The emotes that players are showing now. */
#pragma once

#include "protocol/codec/outfit.h"

enum { EMOTES_MAX = 32 };

#define EMOTE_SECONDS 2.5

/* All zero has none. Past the limit, the oldest ends early. */
typedef struct {
    PlayerEmote items[EMOTES_MAX];
    double seconds_left[EMOTES_MAX];
} Emotes;

/* It replaces the player's last one. */
void emotes_add(Emotes *emotes, PlayerEmote emote);
void emotes_elapse(Emotes *emotes, double seconds);
Emote emotes_of(const Emotes *emotes, uint16_t slot);
