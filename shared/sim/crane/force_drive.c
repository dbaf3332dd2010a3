/* With the trolley's mass M, the load's m, and L' constant through a tick,
 *
 *   (M + m sin^2) x'' = F - drag x' + m (sin (g cos + wind sin + L omega^2) + damping L omega cos)
 *
 * and theta'' is the pendulum's under that x''. The damping acts between the two masses, so it
 * takes energy and no momentum. */
#include "shared/sim/crane/force_drive.h"

#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

/* The state that is integrated, or its rate of change. */
typedef struct {
    double x, v;
    Pendulum swing;
} Motion;

/* The trolley's equation at one moment: mass x'' = F + pull. */
typedef struct {
    double mass, pull;
} TrolleyLoad;

double force_drive_load_mass(const Crane *crane, const CraneTuning *tuning)
{
    return tuning->spreader_mass + (crane->carrying ? tuning->box_mass : 0);
}

/* A resting load's rope is slack. */
static double hanging_mass(const Crane *crane, const CraneTuning *tuning)
{
    return crane->resting ? 0 : force_drive_load_mass(crane, tuning);
}

static Motion motion_of(const Crane *crane)
{
    return (Motion){crane->trolley_x, crane->trolley_v, crane->swing};
}

/* `turn` is the (cos, sin) of the motion's theta. */
static TrolleyLoad trolley_load(Motion at, Vec2 turn, const Crane *crane, const CraneTuning *tuning)
{
    const double mass = hanging_mass(crane, tuning);
    const double speed = at.swing.length * at.swing.omega;
    const double outward = tuning->gravity * turn.x + crane->wind * turn.y + speed * at.swing.omega;
    return (TrolleyLoad){tuning->trolley_mass + mass * turn.y * turn.y,
                         mass * (outward * turn.y + tuning->damping * speed * turn.x) -
                             tuning->trolley_drag * at.v};
}

double force_drive_motor(const Crane *crane, double share, const CraneTuning *tuning)
{
    const double gain = tuning->trolley_mass * TICK_HZ;
    return clamp(share * tuning->trolley_force,
                 min_real(gain * (-tuning->trolley_speed - crane->trolley_v), 0),
                 max_real(gain * (tuning->trolley_speed - crane->trolley_v), 0));
}

double force_drive_needed(const Crane *crane, double accel, const CraneTuning *tuning)
{
    const TrolleyLoad load =
        trolley_load(motion_of(crane), trig_direction(crane->swing.theta), crane, tuning);
    return load.mass * accel - load.pull;
}

/* Changes the trolley's speed at once. The rope carries nothing across itself, so the load keeps
 * its speed in that direction. */
static void jolt(Crane *crane, double change)
{
    crane->trolley_v += change;
    crane->swing.omega -= change * trig_direction(crane->swing.theta).x / crane->swing.length;
}

void force_drive_tug(Crane *crane, double change, const CraneTuning *tuning)
{
    const double mass = hanging_mass(crane, tuning);
    const double aside = trig_direction(crane->swing.theta).y;
    jolt(crane, -mass * aside * change / (tuning->trolley_mass + mass * aside * aside));
}

static Motion rate_of(Motion at, double force, const Crane *crane, const CraneTuning *tuning)
{
    const Vec2 turn = trig_direction(at.swing.theta);
    const TrolleyLoad load = trolley_load(at, turn, crane, tuning);
    const double accel = (force + load.pull) / load.mass;
    const PendulumForces forces = {tuning->gravity, tuning->damping, accel, crane->wind,
                                   crane->hoist_v};
    const double alpha = pendulum_acceleration(&forces, turn, at.swing.omega, at.swing.length);
    return (Motion){at.v, accel, {at.swing.omega, alpha, crane->hoist_v}};
}

static Motion along(Motion from, Motion rate, double dt)
{
    return (Motion){from.x + rate.x * dt,
                    from.v + rate.v * dt,
                    {from.swing.theta + rate.swing.theta * dt,
                     from.swing.omega + rate.swing.omega * dt,
                     from.swing.length + rate.swing.length * dt}};
}

/* One RK4 step. */
static Motion integrate(const Crane *crane, double force, const CraneTuning *tuning)
{
    const double dt = SUBSTEP_SECONDS;
    const Motion start = motion_of(crane);
    const Motion first = rate_of(start, force, crane, tuning);
    const Motion second = rate_of(along(start, first, dt / 2), force, crane, tuning);
    const Motion third = rate_of(along(start, second, dt / 2), force, crane, tuning);
    const Motion fourth = rate_of(along(start, third, dt), force, crane, tuning);
    return along(start, along(along(along(first, second, 2), third, 2), fourth, 1), dt / 6);
}

/* Whether the trolley is at the end stop that lies the `way` of this sign. */
static bool is_at_stop(const Crane *crane, double way, const Boom *boom)
{
    return way > 0 ? crane->trolley_x >= boom->max_x : way < 0 && crane->trolley_x <= boom->min_x;
}

static void stop_trolley(Crane *crane, const Boom *boom)
{
    if (is_at_stop(crane, crane->trolley_v, boom))
        jolt(crane, -crane->trolley_v);
    crane->trolley_x = clamp(crane->trolley_x, boom->min_x, boom->max_x);
}

/* The swing's stop is on the trolley, which so takes a share of the load's momentum. */
static void catch_swing(Crane *crane, const CraneTuning *tuning)
{
    Pendulum *swing = &crane->swing;
    const double limit = tuning->swing_stop * DEGREE;
    if (fabs(swing->theta) <= limit)
        return;
    const double sideways = crane_load_velocity(crane).x;
    pendulum_stop(swing, limit);
    const double mass = hanging_mass(crane, tuning);
    crane->trolley_v +=
        mass * (sideways - crane_load_velocity(crane).x) / (tuning->trolley_mass + mass);
}

void force_drive_step(Crane *crane, double force, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const Boom *boom = &level->task.boom;
    stop_trolley(crane, boom);
    const bool pressed = crane->trolley_v == 0 &&
                         is_at_stop(crane, force - force_drive_needed(crane, 0, tuning), boom);
    Motion end = motion_of(crane);
    if (pressed)
        pendulum_step(
            &end.swing,
            &(PendulumForces){tuning->gravity, tuning->damping, 0, crane->wind, crane->hoist_v},
            SUBSTEP_SECONDS);
    else
        end = integrate(crane, force, tuning);
    crane->trolley_x = end.x;
    crane->trolley_v = end.v;
    if (!crane->resting)
        crane->swing = end.swing;
    catch_swing(crane, tuning);
    stop_trolley(crane, boom);
}

void force_drive_react(Crane *crane, const Crane *unhindered, const CraneTuning *tuning)
{
    const bool stalled = crane->trolley_v == 0 && crane->swing.omega == 0;
    if (crane->resting || stalled || crane->swing.omega == unhindered->swing.omega)
        return;
    /* The load was stopped by a side, or has just left the ground. Whatever upward speed it gained
     * came through the rope. Its sideways speed stays as the contact left it. */
    const double rise_before = unhindered->resting ? 0 : crane_load_velocity(unhindered).y;
    const double gained = crane_load_velocity(crane).y - rise_before;
    const double mass = hanging_mass(crane, tuning);
    const Vec2 turn = trig_direction(crane->swing.theta);
    const double slope = turn.y / turn.x;
    const double change = mass * slope * gained / (tuning->trolley_mass + mass * slope * slope);
    crane->trolley_v += change;
    crane->swing.omega -= change / (crane->swing.length * turn.x);
}
