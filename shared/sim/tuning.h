/* Tuning: the parameters of the physics, and their presets. The table in tuning.c gives each its
 * name, default, range and meaning, and drives parsing, hashing and listing. Units are metres and
 * seconds. */
#pragma once

#include "shared/sim/grappler.h"

#include <stddef.h>

typedef enum { GAME_RACE, GAME_CRANE, GAME_COUNT } GameKind;

/* A preset of the table. The values are stored in files: add only at the end. */
typedef enum { KIT_CLASSIC, KIT_CRANE, KIT_TENDRIL, KIT_TONGUE, KIT_COUNT } Kit;

/* A ruleset is a version of the physics: the kits' presets, and the behaviour of the step. Each
 * level names its own, and a released ruleset never changes. New behaviour goes behind a test such
 * as `level->ruleset >= RULESET_2`, or behind a new tuning key whose default is the old behaviour.
 * The values are stored in files, where replays and records call them `physics`. */
typedef enum { RULESET_1 = 1, RULESET_LATEST = RULESET_1 } Ruleset;

typedef struct {
    double gravity, damping, swing_stop;
    double trolley_speed, trolley_accel, hoist_speed, hoist_accel;
    double latch_offset, latch_sideways, latch_descent;
    double seat_offset, clean_offset, clean_sideways, clean_descent;
    double scuff_penalty, strike_penalty, contact_gap;
    double wind, wind_rise, wind_lull, wind_seed;
    double force_drive, trolley_force, trolley_drag; /* a switch, kN, and kN for each m/s */
    double trolley_mass, spreader_mass, box_mass;    /* tonnes */
    double observation_delay, noise_seed;
    double position_noise, speed_noise, angle_noise, omega_noise, wind_noise;
    double coach, instruments; /* switches, which only the window reads */
} CraneTuning;

typedef struct {
    double rock_mass, rock_friction, rolling_friction;
    double balloon_mass, balloon_lift, balloon_drag;
    double ball_mass, ball_bounce;
} PropTuning;

enum { FAN_SIZE = 8 };

/* Metres between the seats at a spawn, and the shortest that a team's rope can be. */
#define SEAT_SPACING 1.5

typedef struct {
    GrapplerTuning grappler;
    double run_speed, speed_cap, ground_accel, ground_drag;
    double jump_speed, coyote_time, jump_buffer;
    double hook_range, boost_angle, release_bump, jump_first;
    double hook_solids, aim_fan, fan_radius, fan_angle[FAN_SIZE], fan_weight[FAN_SIZE];
    double retract, swing_gain, rope_stiffness, rope_damping, tangent_steering, wrap;
    double shotgun, shot_impulse, shot_cooldown, dash_time, dash_distance, dash_speed;
    double wall_grip, wall_slide, wall_crawl, wall_kick, crawl_time, crawl_refill;
    double fall_depth, time_limit;
    double seats; /* in either game */
    double team_rope, team_grip;
    PropTuning props;
    CraneTuning crane;
} Tuning;

typedef struct {
    const char *name;
    GameKind game;
    bool whole;      /* a switch or a count */
    size_t offset;   /* of its double in Tuning */
    double standard; /* in ruleset 1, unless the kit overrides it */
    double min, max;
    const char *meaning;
} TuningKey;

/* Ends with a row whose name is NULL. */
extern const TuningKey tuning_keys[];

const char *kit_name(Kit kit);
GameKind kit_game(Kit kit);
Tuning tuning_for_kit(Kit kit, Ruleset ruleset);

/* NULL if `game` has no such key. */
const TuningKey *tuning_find(GameKind game, const char *name);
double tuning_get(const Tuning *tuning, const TuningKey *key);
/* Fails, changing nothing, outside the key's range. */
bool tuning_set(Tuning *tuning, const TuningKey *key, double value);

/* An error message if two values contradict each other, and otherwise NULL. */
const char *tuning_conflict(const Tuning *tuning);
