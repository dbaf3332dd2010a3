#include "shared/bot/speed_profile.h"

#include "shared/sim/vec.h"

enum { LAST = PROFILE_SPANS, ROUNDS = 12, SIDES = PROFILE_CONDITIONS + 1 };

static const double stiffness = 1000; /* of a limit, against 1 for smoothness */
static const double tolerance = 1.02;

/* The tridiagonal equations of the inner knots. The right-hand sides are the conditions' weights,
 * and last the pull of the limits and the two ends. */
typedef struct {
    double diagonal[LAST + 1];
    double coupling[LAST]; /* of knot i with the next, negated */
    double sides[LAST + 1][SIDES];
} Equations;

/* Each limit that `knots` passes becomes a stiff spring. */
static void set_up(Equations *equations, const double *knots, const ProfileCondition *conditions,
                   double top_speed, double top_change)
{
    double pulls[LAST];
    for (int i = 0; i < LAST; i++) {
        const double change = knots[i + 1] - knots[i];
        const double spring = fabs(change) > top_change ? stiffness : 0;
        equations->coupling[i] = 1 + spring;
        pulls[i] = spring * copysign(top_change, change);
    }
    for (int i = 1; i < LAST; i++) {
        const double spring = fabs(knots[i]) > top_speed ? stiffness * top_change / top_speed : 0;
        equations->diagonal[i] = equations->coupling[i - 1] + equations->coupling[i] + spring;
        for (int j = 0; j < PROFILE_CONDITIONS; j++)
            equations->sides[i][j] = conditions[j].weights[i];
        equations->sides[i][SIDES - 1] =
            pulls[i - 1] - pulls[i] + spring * copysign(top_speed, knots[i]);
    }
    equations->sides[1][SIDES - 1] += equations->coupling[0] * knots[0];
    equations->sides[LAST - 1][SIDES - 1] += equations->coupling[LAST - 1] * knots[LAST];
}

/* The Thomas algorithm. It leaves each side's solution in its place. */
static void eliminate(Equations *equations)
{
    for (int i = 2; i < LAST; i++) {
        const double share = equations->coupling[i - 1] / equations->diagonal[i - 1];
        equations->diagonal[i] -= share * equations->coupling[i - 1];
        for (int j = 0; j < SIDES; j++)
            equations->sides[i][j] += share * equations->sides[i - 1][j];
    }
    for (int j = 0; j < SIDES; j++)
        equations->sides[LAST][j] = 0;
    for (int i = LAST - 1; i > 0; i--) {
        const double inverse = 1 / equations->diagonal[i];
        for (int j = 0; j < SIDES; j++)
            equations->sides[i][j] =
                (equations->sides[i][j] + equations->coupling[i] * equations->sides[i + 1][j]) *
                inverse;
    }
}

/* Mixes the solutions so that the conditions hold. Fails if those contradict each other. */
static bool mix(const Equations *equations, const ProfileCondition *conditions, double *knots)
{
    double rows[PROFILE_CONDITIONS][SIDES] = {0};
    for (int row = 0; row < PROFILE_CONDITIONS; row++) {
        const double *weights = conditions[row].weights;
        for (int i = 1; i < LAST; i++)
            for (int j = 0; j < SIDES; j++)
                rows[row][j] += weights[i] * equations->sides[i][j];
        rows[row][SIDES - 1] = conditions[row].total - weights[0] * knots[0] -
                               weights[LAST] * knots[LAST] - rows[row][SIDES - 1];
    }
    for (int pivot = 0; pivot < PROFILE_CONDITIONS; pivot++) {
        if (rows[pivot][pivot] < 1e-12)
            return false;
        for (int row = 0; row < PROFILE_CONDITIONS; row++) {
            const double share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int j = 0; j < SIDES; j++)
                rows[row][j] -= share * rows[pivot][j];
        }
    }
    for (int i = 1; i < LAST; i++)
        knots[i] = equations->sides[i][SIDES - 1];
    for (int j = 0; j < PROFILE_CONDITIONS; j++) {
        const double amount = rows[j][SIDES - 1] / rows[j][j];
        for (int i = 1; i < LAST; i++)
            knots[i] += amount * equations->sides[i][j];
    }
    return true;
}

static bool is_within(const double *knots, double top_speed, double top_change)
{
    for (int i = 0; i < LAST; i++)
        if (fabs(knots[i + 1]) > top_speed || fabs(knots[i + 1] - knots[i]) > top_change)
            return false;
    return true;
}

bool speed_profile_solve(SpeedProfile *profile,
                         const ProfileCondition conditions[PROFILE_CONDITIONS], double top_speed,
                         double accel)
{
    double *knots = profile->knots;
    const double top_change = accel * profile->span;
    for (int i = 1; i < LAST; i++)
        knots[i] = lerp(knots[0], knots[LAST], (double)i / LAST);
    for (int round = 0; round < ROUNDS; round++) {
        Equations equations;
        set_up(&equations, knots, conditions, top_speed, top_change);
        eliminate(&equations);
        if (!mix(&equations, conditions, knots))
            return false;
        if (is_within(knots, tolerance * top_speed, tolerance * top_change))
            return true;
    }
    return false;
}

double speed_profile_at(const SpeedProfile *profile, double seconds)
{
    const double place = min_real(seconds / profile->span, LAST);
    const int knot = (int)min_real(place, LAST - 1);
    return lerp(profile->knots[knot], profile->knots[knot + 1], place - knot);
}
