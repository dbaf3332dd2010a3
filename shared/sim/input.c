#include "shared/sim/input.h"

#include "shared/sim/trig.h"

int8_t axis_from(double value)
{
    return (int8_t)copysign(floor(min_real(fabs(value), 1) * AXIS_MAX + 0.5), value);
}

void input_aim_at(Input *input, double degrees)
{
    const double turns = degrees / 360;
    input->aim = (uint16_t)((uint32_t)floor((turns - floor(turns)) * AIM_STEPS + 0.5) % AIM_STEPS);
    input->buttons |= BUTTON_AIM;
}

double input_aim_degrees(Input input)
{
    return input.aim * (360.0 / AIM_STEPS);
}

Vec2 input_aim_direction(Input input)
{
    return trig_direction_degrees(input_aim_degrees(input));
}

bool input_equal(Input a, Input b)
{
    return a.move == b.move && a.reel == b.reel && a.buttons == b.buttons && a.aim == b.aim;
}

bool run_input_equal(RunInput a, RunInput b)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (!input_equal(a.seats[seat], b.seats[seat]))
            return false;
    return true;
}

bool input_is_neutral(Input input)
{
    return input.move == 0 && input.reel == 0 && (input.buttons & ~BUTTON_AIM) == 0;
}
