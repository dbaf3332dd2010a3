#include "library/checked.h"
#include "library/course_handle.h"
#include "library/present_level.h"
#include "shared/sim/game.h"
#include "shared/sim/trig.h"

#include <hawser/race.h>
#include <stdlib.h>

#define SAME_BUTTON(name) ((int)HAWSER_BUTTON_##name == (int)BUTTON_##name)
_Static_assert(SAME_BUTTON(GRAPPLE) && SAME_BUTTON(JUMP) && SAME_BUTTON(SHOOT) &&
                   SAME_BUTTON(CLIMB) && SAME_BUTTON(TIE) && SAME_BUTTON(RESPAWN) &&
                   SAME_BUTTON(AIM),
               "the public buttons are the game's");

static const double aim_max = 100, margin = 100, speed_max = 1000;

struct HawserRace {
    HawserCourse course;
    RunState state;
    RunInput input;
};

HawserRace *hawser_race_create(const HawserCourse *course)
{
    if (hawser_course_game(course) != HAWSER_GAME_RACE)
        return NULL;
    HawserRace race = {.course = *course};
    game_start(&race.state, &course->level);
    return hawser_race_copy(&race);
}

HawserRace *hawser_race_copy(const HawserRace *race)
{
    HawserRace *copy = checked_copy(race, sizeof *race);
    if (copy)
        copy->course = course_handle_share(&race->course);
    return copy;
}

void hawser_race_destroy(HawserRace *race)
{
    if (race)
        course_release(race->course.base);
    free(race);
}

static bool has_seat(const HawserRace *race, int seat)
{
    return seat >= 0 && seat < level_seats(&race->course.level);
}

HawserStatus hawser_race_set_input(HawserRace *race, int seat, double move_x, double reel,
                                   unsigned buttons, double aim)
{
    if (!race)
        return HAWSER_NULL_ARGUMENT;
    if (!has_seat(race, seat) || !within(move_x, -1, 1) || !within(reel, -1, 1) ||
        buttons > BUTTONS_ALL || !within(aim, -aim_max, aim_max))
        return HAWSER_OUT_OF_RANGE;
    Input *input = &race->input.seats[seat];
    *input = (Input){axis_from(move_x), axis_from(reel), (uint8_t)buttons, 0};
    if (buttons & BUTTON_AIM)
        input_aim_at(input, aim / DEGREE);
    return HAWSER_OK;
}

HawserStatus hawser_race_step(HawserRace *race)
{
    if (!race)
        return HAWSER_NULL_ARGUMENT;
    game_step(&race->state, race->input, &race->course.level);
    return HAWSER_OK;
}

HawserStatus hawser_race_place(HawserRace *race, int seat, double x, double y, double vx, double vy)
{
    if (!race)
        return HAWSER_NULL_ARGUMENT;
    const Level *level = &race->course.level;
    const Bounds area = level->geometry.bounds;
    if (!has_seat(race, seat) || !within(x, area.min.x - margin, area.max.x + margin) ||
        !within(y, area.min.y - margin, area.max.y + margin) ||
        !within(vx, -speed_max, speed_max) || !within(vy, -speed_max, speed_max))
        return HAWSER_OUT_OF_RANGE;
    PresentLevel present;
    if (!geometry_is_clear(present_geometry(&present, &race->state.race, level), ROLES_BLOCKING,
                           (Vec2){x, y}, RACER_RADIUS))
        return HAWSER_BLOCKED;
    Racer *racer = &race->state.race.racers[seat];
    racer->body = (Grappler){.pos = {x, y}, .vel = {vx, vy}};
    racer_lose_rope(racer);
    racer_take_off(racer);
    return HAWSER_OK;
}

double hawser_race_read(const HawserRace *race, int seat, HawserRaceReading reading)
{
    if (!race || !has_seat(race, seat))
        return NAN;
    const Race *state = &race->state.race;
    const Racer *racer = &state->racers[seat];
    const Grappler *body = &racer->body;
    const Vec2 goal = bounds_centre(race->course.level.geometry.gates[state->progress.stage]);
    const double readings[] = {
        [HAWSER_RACE_TICKS] = state->progress.ticks,
        [HAWSER_RACE_TIME_MS] = state->progress.time_ms,
        [HAWSER_RACE_FINISHED] = state->progress.finished,
        [HAWSER_RACE_CHECKPOINTS] = state->progress.stage,
        [HAWSER_RACE_RESPAWNS] = state->respawns,
        [HAWSER_RACE_GOAL_X] = goal.x,
        [HAWSER_RACE_GOAL_Y] = goal.y,
        [HAWSER_RACE_X] = body->pos.x,
        [HAWSER_RACE_Y] = body->pos.y,
        [HAWSER_RACE_VX] = body->vel.x,
        [HAWSER_RACE_VY] = body->vel.y,
        [HAWSER_RACE_GROUNDED] = racer_is_grounded(racer),
        [HAWSER_RACE_ATTACHED] = body->attached,
        [HAWSER_RACE_ANCHOR_X] = body->anchor.x,
        [HAWSER_RACE_ANCHOR_Y] = body->anchor.y,
        [HAWSER_RACE_ROPE_LENGTH] = body->rope_length,
    };
    return (size_t)reading < COUNT_OF(readings) ? readings[reading] : NAN;
}

uint64_t hawser_race_hash(const HawserRace *race)
{
    return race ? game_hash(&race->state, &race->course.level) : 0;
}
