#include "shared/sim/race/shotgun.h"

#include "shared/sim/ticks.h"

static void start_dash(Racer *racer, const Tuning *tuning)
{
    Shotgun *gun = &racer->shotgun;
    const double speed = min_real(tuning->dash_distance / tuning->dash_time, tuning->dash_speed);
    gun->dash_left = (uint32_t)floor(tuning->dash_time * SUBSTEP_HZ + 0.5);
    if (vec_dot(racer->body.vel, gun->direction) < speed)
        racer->body.vel = vec_scale(gun->direction, speed);
}

void shotgun_update(Racer *racer, Input input, const Tuning *tuning)
{
    Shotgun *gun = &racer->shotgun;
    if (racer->body.attached)
        gun->dash_left = 0;
    if (gun->cooldown > 0)
        gun->cooldown--;
    if (tuning->shotgun == 0 || !(input.buttons & BUTTON_SHOOT) || gun->cooldown > 0)
        return;
    gun->cooldown = ticks_in(tuning->shot_cooldown);
    gun->direction = input.buttons & BUTTON_AIM ? vec_scale(input_aim_direction(input), -1)
                                                : (Vec2){racer->facing_left ? -1 : 1, 0};
    if (racer->body.attached)
        racer->body.vel = vec_along(racer->body.vel, gun->direction, tuning->shot_impulse);
    else
        start_dash(racer, tuning);
}

bool shotgun_dash(Racer *racer)
{
    if (racer->shotgun.dash_left == 0)
        return false;
    racer->shotgun.dash_left--;
    racer->body.pos = vec_along(racer->body.pos, racer->body.vel, SUBSTEP_SECONDS);
    return true;
}
