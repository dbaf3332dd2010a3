/* Input shaping, for a trolley move that leaves no swing: a trapezoid of speed, split into two
 * equal halves that start half a period apart (the ZV shaper, for a load with next to no damping).
 */
#pragma once

typedef struct {
    double way;        /* -1 or +1 */
    double accel;      /* of the trapezoid */
    double ramp, hold; /* seconds: until its top speed, and until it starts to brake */
    double delay;
} ShapedMove;

typedef struct {
    double x, speed, accel; /* x is from the move's start */
} Motion;

ShapedMove input_shaper_plan(double distance, double top_speed, double accel, double period);
double input_shaper_duration(const ShapedMove *move);
Motion input_shaper_at(const ShapedMove *move, double seconds);
