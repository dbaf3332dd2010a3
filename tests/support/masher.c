#include "tests/support/masher.h"

#include "shared/base/memory.h"

/* The mean number of ticks that each button stays down, and up. */
static const struct {
    Button button;
    uint32_t down, up;
} habits[] = {
    {BUTTON_GRAPPLE, 45, 30}, {BUTTON_JUMP, 6, 40}, {BUTTON_SHOOT, 4, 90},
    {BUTTON_CLIMB, 40, 120},  {BUTTON_TIE, 4, 300}, {BUTTON_RESPAWN, 4, 1500},
    {BUTTON_AIM, 200, 200},
};

Masher masher_create(uint64_t seed)
{
    return (Masher){.random = {seed}};
}

static bool one_in(Random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

/* Mostly a key, sometimes a stick. `forward` and `back` are the two keys' chances, in tenths. */
static int8_t pick_axis(Random *random, uint32_t forward, uint32_t back)
{
    const uint32_t roll = random_below(random, 10);
    if (roll < forward + back)
        return axis_from(roll < forward ? 1 : -1);
    return axis_from(roll == 9 ? random_between(random, -1, 1) : 0);
}

Input masher_next(Masher *masher)
{
    Random *random = &masher->random;
    Input *held = &masher->held;
    if (one_in(random, 25))
        held->move = pick_axis(random, 6, 2);
    if (one_in(random, 30))
        held->reel = pick_axis(random, 2, 3);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (one_in(random, held->buttons & habits[i].button ? habits[i].down : habits[i].up))
            held->buttons ^= (uint8_t)habits[i].button;
    if (!(held->buttons & BUTTON_AIM))
        held->aim = 0;
    else if (one_in(random, 10))
        input_aim_at(held, random_between(random, -60, 240));
    return *held;
}
