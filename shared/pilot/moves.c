#include "shared/pilot/moves.h"

#include "shared/sim/hook.h"
#include "shared/sim/random.h"
#include "shared/sim/ticks.h"

enum { AIM_DIRECTIONS = 12 };

/* Hook targets nearer each other than this count as one. */
static const double target_spacing = 2;

static void add(Moves *moves, Input input)
{
    if (moves->count < MOVES_MAX)
        moves->inputs[moves->count++] = input;
}

static void add_each_way(Moves *moves, Input input)
{
    input.move = AXIS_MAX;
    add(moves, input);
    input.move = -AXIS_MAX;
    add(moves, input);
}

static void add_swings(Moves *moves, const Racer *racer, const GrapplerTuning *tuning)
{
    add(moves, (Input){.buttons = BUTTON_GRAPPLE});
    add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE});
    if (racer->body.rope_length > tuning->min_rope)
        add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE, .reel = -AXIS_MAX});
    if (racer->body.rope_length < tuning->max_rope)
        add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE, .reel = AXIS_MAX});
}

static bool is_among(Vec2 point, const Vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (vec_distance(point, points[i]) < target_spacing)
            return true;
    return false;
}

/* The unaimed throw, then each aimed one that takes something else. */
static void add_throws(Moves *moves, const Racer *racer, const Level *level)
{
    Vec2 taken[AIM_DIRECTIONS + 1];
    uint32_t taken_count = 0;
    for (int i = 0; i <= AIM_DIRECTIONS; i++) {
        Input input = {.buttons = BUTTON_GRAPPLE};
        if (i > 0)
            input_aim_at(&input, (i - 1) * 360.0 / AIM_DIRECTIONS);
        const HookTarget target = hook_target(racer, input, level);
        if (target.found && !is_among(target.point, taken, taken_count)) {
            taken[taken_count++] = target.point;
            add_each_way(moves, input);
        }
    }
}

static bool can_jump(const Racer *racer, const Tuning *tuning)
{
    return !(racer->buttons & BUTTON_JUMP) &&
           (racer_is_grounded(racer) || racer->air_ticks < ticks_in(tuning->coyote_time));
}

void moves_list(Moves *moves, const Racer *racer, const Level *level)
{
    moves->count = 0;
    add(moves, (Input){0});
    add_each_way(moves, (Input){0});
    if (can_jump(racer, &level->tuning)) {
        add(moves, (Input){.buttons = BUTTON_JUMP});
        add_each_way(moves, (Input){.buttons = BUTTON_JUMP});
    }
    if (racer->body.attached)
        add_swings(moves, racer, &level->tuning.grappler);
    else
        add_throws(moves, racer, level);
}

static uint64_t mix_real(uint64_t key, double value, double grain)
{
    return hash_mix(key, (uint64_t)(int64_t)floor(value / grain));
}

static uint64_t mix_vec(uint64_t key, Vec2 value, double grain)
{
    return mix_real(mix_real(key, value.x, grain), value.y, grain);
}

uint64_t moves_place_key(const Racer *racer, double size)
{
    return mix_vec(hash_mix(0, racer->progress.stage), racer->body.pos, size);
}

uint64_t moves_state_key(const Racer *racer)
{
    const Grappler *body = &racer->body;
    const uint64_t key = mix_vec(moves_place_key(racer, 0.6), body->vel, 2);
    return body->attached ? mix_real(mix_vec(key, body->anchor, 1), body->rope_length, 1) : key;
}
