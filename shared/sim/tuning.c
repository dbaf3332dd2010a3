#include "shared/sim/tuning.h"

#include "shared/sim/input.h"

#include <assert.h>
#include <string.h>

#define RACER(name) #name, GAME_RACE, false, offsetof(Tuning, name)
#define SWITCH(name) #name, GAME_RACE, true, offsetof(Tuning, name)
#define FAN(name, n) \
#name "_" #n, GAME_RACE, false, offsetof(Tuning, name) + ((n)-1) * sizeof(double)
#define ROPE(name) #name, GAME_RACE, false, offsetof(Tuning, grappler.name)
#define ROPE_SWITCH(name) #name, GAME_RACE, true, offsetof(Tuning, grappler.name)
#define PROP(name) #name, GAME_RACE, false, offsetof(Tuning, props.name)
#define CRANE(name) #name, GAME_CRANE, false, offsetof(Tuning, crane.name)
#define CRANE_WHOLE(name) #name, GAME_CRANE, true, offsetof(Tuning, crane.name)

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
    {RACER(release_bump), 0, 0, 50, "speed added on letting go after a swing"},
    {SWITCH(jump_first), 0, 0, 1, "1: firing the hook from the ground hops first"},
    {SWITCH(hook_solids), 0, 0, 1, "1: the hook takes any solid, and not only anchors and props"},
    {SWITCH(aim_fan), 0, 0, 1, "1: aiming turns the fan; 0: the hook flies along the aim"},
    {RACER(fan_radius), 0.3, 0, 0.45, "of the circles that the fan casts"},
    {FAN(fan_angle, 1), 45, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 2), 25, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 3), 65, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 4), 90, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 5), 120, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 6), 0, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 7), 150, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_angle, 8), 180, -180, 180, "a direction of the fan, in degrees up from ahead"},
    {FAN(fan_weight, 1), 8, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 2), 7, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 3), 6, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 4), 5, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 5), 4, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 6), 3, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 7), 2, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {FAN(fan_weight, 8), 1, 0, 100, "heavier directions are tried first; 0 leaves one out"},
    {SWITCH(retract), 0, 0, 1, "1: the rope shortens as the body moves inward"},
    {RACER(swing_gain), 1, 0.9, 1.1, "multiplies the swing's speed every 1/50 s"},
    {RACER(rope_stiffness), 0, 0, 2000, "pull for each metre of stretch; 0: the rope is rigid"},
    {RACER(rope_damping), 3, 0, 100, "pull for each m/s at which an elastic rope stretches"},
    {SWITCH(tangent_steering), 0, 0, 1, "1: on the rope, steering pushes along the swing"},
    {SWITCH(wrap), 0, 0, 1, "1: the rope wraps round corners"},
    {SWITCH(shotgun), 0, 0, 1, "1: the racer has the shotgun"},
    {RACER(shot_impulse), 18, 0, 100, "speed that a shot adds on the rope"},
    {RACER(shot_cooldown), 1.6, 0.1, 60, "time between shots"},
    {RACER(dash_time), 0.3, 0.05, 5, "how long the dash of a shot off the rope lasts"},
    {RACER(dash_distance), 4, 0, 100, "how far a dash goes"},
    {RACER(dash_speed), 15, 0, 100, "a dash is never faster than this"},
    {SWITCH(wall_grip), 0, 0, 1, "1: the racer clings to walls that are not slick"},
    {RACER(wall_slide), 1.5, 0, 100, "downward speed while clinging"},
    {RACER(wall_crawl), 12, 0, 100, "upward speed while crawling"},
    {RACER(wall_kick), 9, 0, 100, "speed away from a wall on jumping off it"},
    {RACER(crawl_time), 1.25, 0.1, 60, "crawling drains the meter in this long"},
    {RACER(crawl_refill), 2, 0.1, 60, "off the wall, the meter refills in this long"},
    {PROP(rock_mass), 4, 0.25, 20, "a rock's mass, where the racer's is 1"},
    {PROP(rock_friction), 0.4, 0, 2, "a rock's grip on solids, as a share of its load"},
    {PROP(rolling_friction), 0.05, 0, 2, "a ball's or balloon's grip on solids"},
    {PROP(balloon_mass), 1, 0.25, 20, "a balloon's mass"},
    {PROP(balloon_lift), 50, 0, 1000, "the weight that a balloon carries besides its own"},
    {PROP(balloon_drag), 3, 0, 100, "the air's force on a balloon for each m/s"},
    {PROP(ball_mass), 1, 0.25, 20, "a ball's mass"},
    {PROP(ball_bounce), 0.8, 0, 1, "the share of its speed that a ball bounces back with"},
    {RACER(fall_depth), 30, 1, 10000, "a racer this far below everything respawns"},
    {RACER(time_limit), 120, 5, 600, "a heat closes after this long"},
    {SWITCH(seats), 1, 1, SEATS_MAX, "the racers in a team"},
    {RACER(team_rope), 7, 0, 30, "the rope between neighbours in a team; 0: none"},
    {RACER(team_grip), 20, 0, 1000, "acceleration on foot against a taut team rope, unless braced"},

    {CRANE(gravity), 30, 5, 100, "downward acceleration"},
    {CRANE(damping), 0.01, 0, 0.015, "the share of the swing's speed lost in a second"},
    {CRANE(swing_stop), 60, 30, 75, "degrees from plumb at which the swing is stopped"},
    {CRANE(trolley_speed), 6.4, 1, 20, "the trolley's top speed"},
    {CRANE(trolley_accel), 3, 0.5, 20, "the trolley's acceleration and braking"},
    {CRANE(hoist_speed), 4, 0.5, 10, "the hoist's top speed"},
    {CRANE(hoist_accel), 4, 0.5, 20, "the hoist's acceleration and braking"},
    {CRANE(latch_offset), 0.5, 0.1, 4, "how far off centre the spreader can latch"},
    {CRANE(latch_sideways), 1, 0.1, 20, "the most sideways speed of a gentle touch"},
    {CRANE(latch_descent), 2, 0.1, 20, "the most downward speed of a gentle touch"},
    {CRANE(seat_offset), 1, 0.1, 1, "how far off centre a box can seat"},
    {CRANE(clean_offset), 0.4, 0.1, 1, "a box seated farther off centre is scuffed"},
    {CRANE(clean_sideways), 0.6, 0.1, 20, "a box seated faster sideways is scuffed"},
    {CRANE(clean_descent), 1.5, 0.1, 20, "a box seated faster downward is scuffed"},
    {CRANE(scuff_penalty), 3, 0, 60, "seconds added for a scuff"},
    {CRANE(strike_penalty), 4, 0, 60, "seconds added for a strike"},
    {CRANE(contact_gap), 0.25, 0.01, 0.45, "a contact ends when the load is this far clear"},
    {CRANE(wind), 1, 0, 5, "the wind's sideways acceleration, from the third box on"},
    {CRANE(wind_rise), 12, 10, 60, "the least time in which the wind rises"},
    {CRANE(wind_lull), 0, 0, 1, "the share by which the wind slowly eases and returns"},
    {CRANE_WHOLE(wind_seed), 1, 0, 4294967295.0, "picks the wind's direction and timing"},
    {CRANE_WHOLE(force_drive), 0, 0, 1,
     "1: the trolley's input is a force, and the load pulls back"},
    {CRANE(trolley_force), 150, 0.1, 10000, "with force_drive, the motor's greatest force, in kN"},
    {CRANE(trolley_drag), 0, 0, 1000, "with force_drive, the rails' drag in kN for each m/s"},
    {CRANE(trolley_mass), 20, 0.1, 1000, "with force_drive, the trolley's mass in tonnes"},
    {CRANE(spreader_mass), 10, 0.1, 1000, "with force_drive, the spreader's mass in tonnes"},
    {CRANE(box_mass), 30, 0, 1000, "with force_drive, a box's mass in tonnes"},
    {CRANE(observation_delay), 0, 0, 1, "how old a controller's observations are"},
    {CRANE(position_noise), 0, 0, 1, "standard deviation of observed positions and lengths"},
    {CRANE(speed_noise), 0, 0, 1, "standard deviation of observed speeds"},
    {CRANE(angle_noise), 0, 0, 10, "standard deviation of the observed swing, in degrees"},
    {CRANE(omega_noise), 0, 0, 10, "standard deviation of its rate, in degrees a second"},
    {CRANE(wind_noise), 0, 0, 5, "standard deviation of the observed wind"},
    {CRANE_WHOLE(noise_seed), 1, 0, 4294967295.0, "picks the noise in a controller's observations"},
    {CRANE_WHOLE(coach), 1, 0, 1, "0: the coach gives no advice"},
    {CRANE_WHOLE(instruments), 1, 0, 1, "0: no gauges, envelope, rest line or phase dial"},
    {"seats", GAME_CRANE, true, offsetof(Tuning, seats), 1, 1, 2,
     "2: one player has the trolley, and another the hoist"},
    {0},
};

typedef struct {
    const char *name;
    double value;
} Override;

static const struct {
    const char *name;
    GameKind game;
} kits[KIT_COUNT] = {
    [KIT_CLASSIC] = {"classic", GAME_RACE},
    [KIT_CRANE] = {"crane", GAME_CRANE},
    [KIT_TENDRIL] = {"tendril", GAME_RACE},
    [KIT_TONGUE] = {"tongue", GAME_RACE},
};

/* What each ruleset changes in each kit, from the ruleset before it or from the standard values.
 * A level's bytes hold only its differences from its preset, so editing a released list, or a
 * standard value, would change old courses under the same hash. A list ends with a NULL name. */
static const Override *const presets[RULESET_LATEST + 1][KIT_COUNT] = {
    [RULESET_1][KIT_CLASSIC] = (const Override[]){{"hook_range", 14}, {0}},
    [RULESET_1][KIT_TENDRIL] = (const Override[]){{"hook_range", 20},
                                                  {"max_rope", 20},
                                                  {"hook_solids", 1},
                                                  {"retract", 1},
                                                  {"shotgun", 1},
                                                  {"wall_grip", 1},
                                                  {0}},
    [RULESET_1][KIT_TONGUE] = (const Override[]){{"hook_range", 11},
                                                 {"max_rope", 11},
                                                 {"min_rope", 1.5},
                                                 {"hook_solids", 1},
                                                 {"aim_fan", 1},
                                                 {"rope_stiffness", 40},
                                                 {"tangent_steering", 1},
                                                 {"release_boost", 1},
                                                 {"release_bump", 3},
                                                 {"wrap", 1},
                                                 {0}},
};

const char *kit_name(Kit kit)
{
    return kits[kit].name;
}

GameKind kit_game(Kit kit)
{
    return kits[kit].game;
}

Tuning tuning_for_kit(Kit kit, Ruleset ruleset)
{
    assert(ruleset >= RULESET_1 && ruleset <= RULESET_LATEST);
    Tuning tuning = {0};
    for (const TuningKey *key = tuning_keys; key->name; key++)
        tuning_set(&tuning, key, key->standard);
    for (Ruleset each = RULESET_1; each <= ruleset; each++)
        for (const Override *change = presets[each][kit]; change && change->name; change++)
            tuning_set(&tuning, tuning_find(kits[kit].game, change->name), change->value);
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

static const char *force_drive_conflict(const CraneTuning *crane)
{
    /* Beyond these two, the trolley moves too quickly for the step to follow. */
    if (crane->spreader_mass + crane->box_mass > 10 * crane->trolley_mass)
        return "spreader_mass and box_mass are together more than 10 times trolley_mass";
    if (crane->trolley_drag > 10 * crane->trolley_mass)
        return "trolley_drag is more than 10 times trolley_mass";
    if (crane->hoist_accel >= crane->gravity)
        return "hoist_accel is not less than gravity, so with force_drive the rope would go slack";
    return NULL;
}

const char *tuning_conflict(const Tuning *tuning)
{
    if (tuning->grappler.min_rope > tuning->grappler.max_rope)
        return "min_rope is more than max_rope";
    if (tuning->team_rope > 0 && tuning->team_rope < SEAT_SPACING)
        return "team_rope is less than the 1.5 m between seats";
    if (tuning->crane.wind > tuning->crane.gravity / 5)
        return "wind is more than a fifth of gravity";
    return tuning->crane.force_drive != 0 ? force_drive_conflict(&tuning->crane) : NULL;
}
