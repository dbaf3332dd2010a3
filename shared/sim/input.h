/* One tick's controls, for either game, quantised as they are stepped, sent and stored. */
#pragma once

#include "shared/sim/vec.h"

#include <stdint.h>

enum { AXIS_MAX = 127, AIM_BITS = 10, AIM_STEPS = 1 << AIM_BITS };

typedef enum {
    BUTTON_GRAPPLE = 1 << 0,
    BUTTON_JUMP = 1 << 1,
    BUTTON_SHOOT = 1 << 2,
    BUTTON_CLIMB = 1 << 3,
    BUTTON_TIE = 1 << 4,
    BUTTON_RESPAWN = 1 << 5,
    BUTTON_AIM = 1 << 6, /* `aim` counts */
    BUTTONS_ALL = (1 << 7) - 1,
} Button;

/* All zero is neutral. */
typedef struct {
    int8_t move; /* a racer's move_x, a crane's trolley: + is right */
    int8_t reel; /* a racer's reel, a crane's hoist: + pays rope out */
    uint8_t buttons;
    uint16_t aim; /* 1/1024 turns anticlockwise from +x; 0 without BUTTON_AIM */
} Input;

/* A run has a seat for each of its players. */
enum { SEATS_MAX = 4 };

/* One tick's input for every seat. The seats that a level lacks are neutral. */
typedef struct {
    Input seats[SEATS_MAX];
} RunInput;

/* For a run with one seat. */
static inline RunInput input_alone(Input input)
{
    return (RunInput){{input}};
}

/* Between -1..1 and -127..127. Values beyond the range are clamped. */
int8_t axis_from(double value);

static inline double axis_value(int8_t axis)
{
    return (double)axis / AXIS_MAX;
}

void input_aim_at(Input *input, double degrees);
double input_aim_degrees(Input input);
Vec2 input_aim_direction(Input input);

bool input_equal(Input a, Input b);
bool run_input_equal(RunInput a, RunInput b);
bool input_is_neutral(Input input);
