/* The colour palette of the interface and the world: a harbour at dusk. */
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
    Colour accent, good, danger; /* the player and prompts; success; hazards and errors */
} Palette;

extern const Palette palette;

/* A distinct colour for each slot in a room. None is close to the accent, which marks the
 * player. */
Colour palette_member(uint16_t slot);

/* Multiplies the opacity by `share`, 0..1. */
Colour colour_fade(Colour colour, double share);
Colour colour_mix(Colour from, Colour to, double share);
