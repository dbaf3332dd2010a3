#include "shared/sim/trig.h"

/* Taylor series in Horner form, for |x| <= pi/4, then turned by whole quarters. */
static Vec2 direction(double x, double quarters)
{
    static const double sine_ratios[] = {1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                         1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    static const double cosine_ratios[] = {1.0 / 240, 1.0 / 182, 1.0 / 132, 1.0 / 90,
                                           1.0 / 56,  1.0 / 30,  1.0 / 12,  1.0 / 2};
    const double squared = x * x;
    double sine = 1;
    double cosine = 1;
    for (int i = 0; i < 8; i++) {
        sine = 1 - squared * sine_ratios[i] * sine;
        cosine = 1 - squared * cosine_ratios[i] * cosine;
    }
    sine *= x;

    const double quarter = quarters - 4 * floor(quarters / 4);
    if (quarter == 0)
        return (Vec2){cosine, sine};
    if (quarter == 1)
        return (Vec2){-sine, cosine};
    return quarter == 2 ? (Vec2){-cosine, -sine} : (Vec2){sine, -cosine};
}

Vec2 trig_direction(double radians)
{
    const double quarters = floor(radians * (2 / PI) + 0.5);
    return direction(radians - quarters * (PI / 2), quarters);
}

Vec2 trig_direction_degrees(double degrees)
{
    const double quarters = floor(degrees / 90 + 0.5);
    return direction((degrees - quarters * 90) * DEGREE, quarters);
}

/* For |slope| <= 1. Two half-angle steps bring it under 0.2, where the series is quick. */
static double atan_of_small(double slope)
{
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int odd = 23; odd > 0; odd -= 2)
        sum = 1.0 / odd - slope * slope * sum;
    return 4 * slope * sum;
}

double trig_atan(double slope)
{
    return trig_angle((Vec2){1, slope});
}

double trig_angle(Vec2 v)
{
    if (fabs(v.y) > fabs(v.x))
        return copysign(PI / 2, v.y) - atan_of_small(v.x / v.y);
    if (v.x == 0)
        return 0;
    const double angle = atan_of_small(v.y / v.x);
    return v.x > 0 ? angle : angle + copysign(PI, v.y);
}
