#include "shared/sim/race/ground_move.h"

#include "shared/sim/ticks.h"

static uint8_t older(uint8_t age)
{
    return age == LONG_AGO ? age : (uint8_t)(age + 1);
}

bool ground_move_wants_jump(const Racer *racer, const Tuning *tuning)
{
    return racer->jump_age <= ticks_in(tuning->jump_buffer);
}

void ground_move_leap(Racer *racer, const Tuning *tuning)
{
    const double rise = racer_is_grounded(racer) ? max_real(racer->contacts.carry.y, 0) : 0;
    racer->body.vel.y = max_real(racer->body.vel.y, tuning->jump_speed + rise);
    racer->contacts.ground = (Vec2){0, 0};
    racer->air_ticks = LONG_AGO;
    racer->jump_age = LONG_AGO;
}

void ground_move_jump(Racer *racer, const Tuning *tuning, bool pressed)
{
    racer->air_ticks = racer_is_grounded(racer) ? 0 : older(racer->air_ticks);
    racer->jump_age = pressed ? 0 : older(racer->jump_age);
    if (ground_move_wants_jump(racer, tuning) && racer->air_ticks <= ticks_in(tuning->coyote_time))
        ground_move_leap(racer, tuning);
}

void ground_move_run(Racer *racer, const Tuning *tuning, double move_x, bool tugged)
{
    const Vec2 forward = {racer->contacts.ground.y, -racer->contacts.ground.x};
    /* Counting the gravity that is about to act lets the racer stand still on a slope. */
    const double speed = vec_dot(vec_sub(racer->body.vel, racer->contacts.carry), forward) -
                         tuning->grappler.gravity * SUBSTEP_SECONDS * forward.y;
    const bool coasting = speed * move_x > 0 && fabs(speed) > tuning->run_speed;
    double accel = coasting ? tuning->ground_drag : tuning->ground_accel;
    /* One who runs can drag one who stands. */
    if (tugged)
        accel = min_real(accel, tuning->team_grip * lerp(0.5, 1, fabs(move_x)));
    const double wanted = approach(speed, move_x * tuning->run_speed, accel * SUBSTEP_SECONDS);
    racer->body.vel = vec_along(racer->body.vel, forward, wanted - speed);
}
