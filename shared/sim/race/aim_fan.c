#include "shared/sim/race/aim_fan.h"

#include "shared/sim/trig.h"

static void rank_by_weight(Fan *fan)
{
    const double *weights = fan->tuning->fan_weight;
    for (int row = 0; row < FAN_SIZE; row++) {
        if (weights[row] == 0)
            continue;
        int at = fan->count++;
        for (; at > 0 && weights[fan->order[at - 1]] < weights[row]; at--)
            fan->order[at] = fan->order[at - 1];
        fan->order[at] = (uint8_t)row;
    }
}

Fan fan_create(const Racer *racer, Input input, const Tuning *tuning)
{
    Fan fan = {.tuning = tuning, .mirror = racer->facing_left ? -1 : 1};
    rank_by_weight(&fan);
    if (input.buttons & BUTTON_AIM) {
        const double aim = input_aim_degrees(input);
        const bool leftward = aim > 90 && aim < 270;
        fan.mirror = leftward ? -1 : 1;
        fan.turn = (leftward ? 180 - aim : aim) - tuning->fan_angle[fan.order[0]];
    }
    return fan;
}

Vec2 fan_direction(const Fan *fan, int rank)
{
    const Vec2 rightward =
        trig_direction_degrees(fan->tuning->fan_angle[fan->order[rank]] + fan->turn);
    return (Vec2){rightward.x * fan->mirror, rightward.y};
}
