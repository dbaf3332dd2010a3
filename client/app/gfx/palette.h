/* Every colour on screen: a harbour at dusk. */
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t r, g, b, a;
} Colour;

typedef struct {
    Colour zenith, sky, haze, glow, sun;
    Colour far_shore, near_shore, lamp;
    Colour sea, water, deep, foam;
    Colour concrete, concrete_dark, wall, kerb, steel, steel_dark, ice, rope;
    Colour tendril, tongue, rock;
    Colour bronze, silver, gold;
    Colour ink, muted, shade, panel;
    Colour accent, good, danger; /* the player and what to do next; done; harmful */
} Palette;

extern const Palette palette;

/* Tells a room's members apart. It is never near the accent, which is the player's own. */
Colour palette_member(uint16_t slot);

/* Multiplies the opacity by `share`, 0..1. */
Colour colour_fade(Colour colour, double share);
Colour colour_mix(Colour from, Colour to, double share);
