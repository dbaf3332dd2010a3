#include "shared/course/first_release.h"

#include "shared/course/level_writer.h"
#include "shared/sim/state_stream.h"

#include <stdlib.h>
#include <string.h>

/* Nothing in this file may grow: it describes a program that is out in the world. */
enum { FORMAT = 1, KITS = 4, SECTIONS = 4, ROLES = 6, PROP_KINDS = 3, PROPS = 16, TIES = 16 };

typedef struct {
    const char *name;
    double min, max;
} KnownKey;

static const KnownKey race_keys[] = {{"gravity", 0, 200},
                                     {"air_control", 0, 200},
                                     {"max_air_speed", 0, 100},
                                     {"min_rope", 0.5, 100},
                                     {"max_rope", 0.5, 100},
                                     {"reel_speed", 0, 50},
                                     {"release_boost", 0.5, 3},
                                     {"keep_spin", 0, 1},
                                     {"run_speed", 0, 100},
                                     {"speed_cap", 1, 200},
                                     {"ground_accel", 0, 1000},
                                     {"ground_drag", 0, 1000},
                                     {"jump_speed", 0, 100},
                                     {"coyote_time", 0, 1},
                                     {"jump_buffer", 0, 1},
                                     {"hook_range", 0, 100},
                                     {"boost_angle", 1, 360},
                                     {"release_bump", 0, 50},
                                     {"jump_first", 0, 1},
                                     {"hook_solids", 0, 1},
                                     {"aim_fan", 0, 1},
                                     {"fan_radius", 0, 0.45},
                                     {"fan_angle_1", -180, 180},
                                     {"fan_angle_2", -180, 180},
                                     {"fan_angle_3", -180, 180},
                                     {"fan_angle_4", -180, 180},
                                     {"fan_angle_5", -180, 180},
                                     {"fan_angle_6", -180, 180},
                                     {"fan_angle_7", -180, 180},
                                     {"fan_angle_8", -180, 180},
                                     {"fan_weight_1", 0, 100},
                                     {"fan_weight_2", 0, 100},
                                     {"fan_weight_3", 0, 100},
                                     {"fan_weight_4", 0, 100},
                                     {"fan_weight_5", 0, 100},
                                     {"fan_weight_6", 0, 100},
                                     {"fan_weight_7", 0, 100},
                                     {"fan_weight_8", 0, 100},
                                     {"retract", 0, 1},
                                     {"swing_gain", 0.9, 1.1},
                                     {"rope_stiffness", 0, 2000},
                                     {"rope_damping", 0, 100},
                                     {"tangent_steering", 0, 1},
                                     {"wrap", 0, 1},
                                     {"shotgun", 0, 1},
                                     {"shot_impulse", 0, 100},
                                     {"shot_cooldown", 0.1, 60},
                                     {"dash_time", 0.05, 5},
                                     {"dash_distance", 0, 100},
                                     {"dash_speed", 0, 100},
                                     {"wall_grip", 0, 1},
                                     {"wall_slide", 0, 100},
                                     {"wall_crawl", 0, 100},
                                     {"wall_kick", 0, 100},
                                     {"crawl_time", 0.1, 60},
                                     {"crawl_refill", 0.1, 60},
                                     {"rock_mass", 0.25, 20},
                                     {"rock_friction", 0, 2},
                                     {"rolling_friction", 0, 2},
                                     {"balloon_mass", 0.25, 20},
                                     {"balloon_lift", 0, 1000},
                                     {"balloon_drag", 0, 100},
                                     {"ball_mass", 0.25, 20},
                                     {"ball_bounce", 0, 1},
                                     {"fall_depth", 1, 10000},
                                     {"time_limit", 5, 600},
                                     {0}};

static const KnownKey crane_keys[] = {{"gravity", 5, 100},
                                      {"damping", 0, 0.015},
                                      {"swing_stop", 30, 75},
                                      {"trolley_speed", 1, 20},
                                      {"trolley_accel", 0.5, 20},
                                      {"hoist_speed", 0.5, 10},
                                      {"hoist_accel", 0.5, 20},
                                      {"latch_offset", 0.1, 4},
                                      {"latch_sideways", 0.1, 20},
                                      {"latch_descent", 0.1, 20},
                                      {"seat_offset", 0.1, 1},
                                      {"clean_offset", 0.1, 1},
                                      {"clean_sideways", 0.1, 20},
                                      {"clean_descent", 0.1, 20},
                                      {"scuff_penalty", 0, 60},
                                      {"strike_penalty", 0, 60},
                                      {"contact_gap", 0.01, 0.45},
                                      {"wind", 0, 5},
                                      {"wind_rise", 10, 60},
                                      {"wind_lull", 0, 1},
                                      {"wind_seed", 0, 4294967295.0},
                                      {0}};

static bool knows_setting(GameKind game, const char *name, double value)
{
    for (const KnownKey *key = game == GAME_RACE ? race_keys : crane_keys; key->name; key++)
        if (strcmp(key->name, name) == 0)
            return value >= key->min && value <= key->max;
    return false;
}

/* A level's bytes hold only the keys that differ from its preset. */
static bool knows_tuning(const Level *level)
{
    const Tuning preset = tuning_for_kit(level->kit, level->ruleset);
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        const double value = tuning_get(&level->tuning, key);
        if (key->game == kit_game(level->kit) && value != tuning_get(&preset, key) &&
            !knows_setting(key->game, key->name, value))
            return false;
    }
    return true;
}

static bool knows_objects(const Level *level)
{
    for (uint32_t i = 0; i < level->geometry.shape_count; i++)
        if ((int)level->geometry.shapes[i].role >= ROLES)
            return false;
    for (size_t i = 0; i < level->layout.prop_count; i++)
        if ((int)level->layout.props[i].kind >= PROP_KINDS)
            return false;
    return level->layout.prop_count <= PROPS && level->layout.tie_count <= TIES;
}

static uint32_t read_count(StateStream *stream)
{
    uint32_t count = 0;
    stream_count(stream, &count, UINT32_MAX);
    return count;
}

/* A later ruleset, too, is a section that it lacks. */
static bool knows_sections(const Level *level)
{
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(level, &size);
    StateStream stream = stream_reader(bytes, size);
    const uint32_t format = read_count(&stream);
    const uint32_t kit = read_count(&stream);
    bool known = format == FORMAT && kit < KITS;
    read_count(&stream); /* the start's x and y */
    read_count(&stream);
    while (known && stream.used < size) {
        known = read_count(&stream) <= SECTIONS;
        const uint32_t section_size = read_count(&stream);
        stream.used += section_size;
    }
    free(bytes);
    return known;
}

bool first_release_can_read(const Level *level)
{
    return knows_sections(level) && knows_tuning(level) && knows_objects(level);
}
