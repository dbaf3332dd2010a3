/* Finds the smoothest course of a trolley's speed that meets three linear conditions, within limits
 * of speed and acceleration. It is a small quadratic programme, solved by an active-set method. */
#pragma once

#include <stdbool.h>

enum { PROFILE_SPANS = 40, PROFILE_CONDITIONS = 3 };

/* The speed changes evenly from each knot to the next. */
typedef struct {
    double span; /* seconds */
    double knots[PROFILE_SPANS + 1];
} SpeedProfile;

/* The sum of each knot times its weight must be `total`. */
typedef struct {
    double weights[PROFILE_SPANS + 1];
    double total;
} ProfileCondition;

/* Takes the span and the first and last knots as given, and sets the others. Returns false if they
 * pass a limit by more than 2%. */
bool speed_profile_solve(SpeedProfile *profile,
                         const ProfileCondition conditions[PROFILE_CONDITIONS], double top_speed,
                         double accel);

double speed_profile_at(const SpeedProfile *profile, double seconds);

static inline double speed_profile_duration(const SpeedProfile *profile)
{
    return profile->span * PROFILE_SPANS;
}
