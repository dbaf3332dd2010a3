#include "shared/sim/tuning.h"

#include <string.h>

#define RACER(name) #name, GAME_RACE, false, offsetof(Tuning, name)
#define ROPE(name) #name, GAME_RACE, false, offsetof(Tuning, grappler.name)
#define ROPE_SWITCH(name) #name, GAME_RACE, true, offsetof(Tuning, grappler.name)

const TuningKey tuning_keys[] = {
    {ROPE(gravity), 30, 0, 200, "downward acceleration"},
    {ROPE(air_control), 20, 0, 200, "steering acceleration off the ground"},
    {ROPE(max_air_speed), 12, 0, 100, "steering adds no speed beyond this"},
    {ROPE(min_rope), 3, 0.5, 100, "shortest rope"},
    {ROPE(max_rope), 14, 0.5, 100, "longest rope"},
    {ROPE(reel_speed), 6, 0, 50, "how fast the rope reels in or out"},
    {ROPE(release_boost), 1.1, 0.5, 3, "multiplies the velocity on letting go after a swing"},
    {ROPE_SWITCH(keep_spin), 1, 0, 1, "1: a swing keeps its angular momentum"},
    {RACER(run_speed), 12, 0, 100, "top speed on foot"},
    {RACER(speed_cap), 32, 1, 200, "top speed by any means"},
    {RACER(ground_accel), 80, 0, 1000, "acceleration and braking on foot"},
    {RACER(ground_drag), 12, 0, 1000, "braking while running faster than run_speed"},
    {RACER(jump_speed), 14, 0, 100, "upward speed of a jump"},
    {RACER(coyote_time), 0.1, 0, 1, "a jump still works this long after leaving the ground"},
    {RACER(jump_buffer), 0.1, 0, 1, "a jump pressed this long before landing still works"},
    {RACER(hook_range), 100, 0, 100, "the hook's reach, which max_rope also limits"},
    {RACER(boost_angle), 60, 1, 360, "degrees of taut swing that earn the whole release boost"},
    {RACER(fall_depth), 30, 1, 10000, "a racer this far below everything respawns"},
    {RACER(time_limit), 120, 5, 600, "a heat closes after this long"},
    {0},
};

typedef struct {
    const char *name;
    double value;
} Override;

static const struct {
    const char *name;
    GameKind game;
    const Override *overrides; /* ends with a NULL name */
} kits[KIT_COUNT] = {
    [KIT_CLASSIC] = {"classic", GAME_RACE, (const Override[]){{"hook_range", 14}, {0}}},
    [KIT_CRANE] = {"crane", GAME_CRANE, (const Override[]){{0}}},
};

const char *kit_name(Kit kit)
{
    return kits[kit].name;
}

GameKind kit_game(Kit kit)
{
    return kits[kit].game;
}

Tuning tuning_for_kit(Kit kit)
{
    Tuning tuning = {0};
    for (const TuningKey *key = tuning_keys; key->name; key++)
        tuning_set(&tuning, key, key->standard);
    for (const Override *override = kits[kit].overrides; override->name; override++)
        tuning_set(&tuning, tuning_find(kits[kit].game, override->name), override->value);
    return tuning;
}

const TuningKey *tuning_find(GameKind game, const char *name)
{
    for (const TuningKey *key = tuning_keys; key->name; key++)
        if (key->game == game && strcmp(key->name, name) == 0)
            return key;
    return NULL;
}

double tuning_get(const Tuning *tuning, const TuningKey *key)
{
    double value = 0;
    memcpy(&value, (const char *)tuning + key->offset, sizeof value);
    return value;
}

bool tuning_set(Tuning *tuning, const TuningKey *key, double value)
{
    if (!(value >= key->min && value <= key->max) || (key->whole && value != floor(value)))
        return false;
    value += 0.0; /* -0 becomes 0, so that equal values hash alike */
    memcpy((char *)tuning + key->offset, &value, sizeof value);
    return true;
}

const char *tuning_conflict(const Tuning *tuning)
{
    if (tuning->grappler.min_rope > tuning->grappler.max_rope)
        return "min_rope is more than max_rope";
    return NULL;
}
