#include "client/app/gfx/palette.h"

#include "shared/base/memory.h"
#include "shared/sim/vec.h"

const Palette palette = {
    .zenith = {20, 24, 58, 255},
    .sky = {62, 54, 108, 255},
    .haze = {164, 92, 124, 255},
    .glow = {244, 156, 112, 255},
    .sun = {255, 226, 170, 255},
    .far_shore = {136, 86, 122, 255},
    .near_shore = {88, 64, 108, 255},
    .lamp = {255, 208, 134, 255},
    .sea = {104, 76, 120, 255},
    .water = {30, 98, 130, 255},
    .deep = {12, 26, 54, 255},
    .foam = {176, 228, 236, 255},
    .concrete = {42, 45, 68, 255},
    .concrete_dark = {26, 28, 46, 255},
    .wall = {66, 54, 96, 255},
    .kerb = {226, 196, 170, 255},
    .steel = {232, 98, 66, 255},
    .steel_dark = {104, 42, 50, 255},
    .ice = {150, 206, 240, 255},
    .rope = {250, 232, 196, 255},
    .tendril = {132, 232, 96, 255},
    .tongue = {255, 122, 158, 255},
    .rock = {158, 152, 164, 255},
    .bronze = {214, 140, 88, 255},
    .silver = {200, 208, 220, 255},
    .gold = {255, 210, 74, 255},
    .ink = {250, 246, 238, 255},
    .muted = {178, 180, 206, 255},
    .shade = {12, 14, 30, 255},
    .panel = {14, 17, 38, 232},
    .accent = {255, 200, 64, 255},
    .good = {72, 222, 190, 255},
    .danger = {255, 92, 100, 255},
};

Colour palette_member(uint16_t slot)
{
    static const Colour colours[] = {
        {104, 200, 255, 255}, {255, 134, 190, 255}, {136, 230, 140, 255},
        {190, 160, 255, 255}, {240, 240, 250, 255}, {90, 226, 220, 255},
    };
    return colours[slot % COUNT_OF(colours)];
}

static uint8_t mix(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)(lerp(from, to, clamp(share, 0, 1)) + 0.5);
}

Colour colour_fade(Colour colour, double share)
{
    colour.a = mix(0, colour.a, share);
    return colour;
}

Colour colour_mix(Colour from, Colour to, double share)
{
    return (Colour){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
                    mix(from.a, to.a, share)};
}
