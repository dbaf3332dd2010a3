#include "shared/sim/crane/sensors.h"

#include "shared/sim/random.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

static const double shortest_reading = 0.1; /* metres of rope: callers divide by it */

static SensorSample sample_of(const Crane *crane)
{
    return (SensorSample){crane->trolley_x, crane->trolley_v, crane->trolley_a,
                          crane->hoist_v,   crane->wind,      crane->swing};
}

bool sensors_are_exact(const CraneTuning *tuning)
{
    return tuning->observation_delay == 0 && tuning->position_noise == 0 &&
           tuning->speed_noise == 0 && tuning->angle_noise == 0 && tuning->omega_noise == 0 &&
           tuning->wind_noise == 0;
}

void sensors_reset(CraneSensors *sensors, const Crane *crane)
{
    for (int i = 0; i < SENSOR_HISTORY; i++)
        sensors->samples[i] = sample_of(crane);
    sensors->last_tick = crane->progress.ticks;
    sensors->started = true;
}

void sensors_record(CraneSensors *sensors, const Crane *crane, const Level *level)
{
    if (level->tuning.crane.observation_delay == 0)
        return;
    const uint32_t now = crane->progress.ticks;
    if (!sensors->started || now == 0 || now > sensors->last_tick + SENSOR_HISTORY)
        sensors_reset(sensors, crane);
    /* A correction from the server can skip ticks, through which the last sample holds. */
    for (uint32_t tick = sensors->last_tick + 1; tick < now; tick++)
        sensors->samples[tick % SENSOR_HISTORY] = sensors->samples[(tick - 1) % SENSOR_HISTORY];
    sensors->samples[now % SENSOR_HISTORY] = sample_of(crane);
    sensors->last_tick = now;
}

/* Each has noise of its own, which the others' being on or off does not change. */
typedef enum {
    SENSOR_TROLLEY_X,
    SENSOR_TROLLEY_V,
    SENSOR_TROLLEY_A,
    SENSOR_LENGTH,
    SENSOR_HOIST_V,
    SENSOR_THETA,
    SENSOR_OMEGA,
    SENSOR_WIND,
    SENSOR_HEAVE,
    SENSOR_HEAVE_RATE,
    SENSOR_ROLL,
    SENSOR_ROLL_RATE,
} Sensor;

/* The sum of twelve uniform numbers is close to normal, and needs none of libm's functions, whose
 * results vary with the CPU. */
static double noisy(double value, double deviation, uint64_t seed, Sensor sensor)
{
    if (deviation == 0)
        return value;
    Random random = {hash_mix(seed, sensor)};
    double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += random_between(&random, -0.5, 0.5);
    return value + deviation * sum;
}

static void measure_crane(Crane *seen, SensorSample real, const CraneTuning *tuning, uint64_t seed)
{
    const double accel_noise = tuning->speed_noise * TICK_HZ;
    seen->trolley_x = noisy(real.trolley_x, tuning->position_noise, seed, SENSOR_TROLLEY_X);
    seen->trolley_v = noisy(real.trolley_v, tuning->speed_noise, seed, SENSOR_TROLLEY_V);
    seen->trolley_a = noisy(real.trolley_a, accel_noise, seed, SENSOR_TROLLEY_A);
    seen->hoist_v = noisy(real.hoist_v, tuning->speed_noise, seed, SENSOR_HOIST_V);
    seen->wind = noisy(real.wind, tuning->wind_noise, seed, SENSOR_WIND);
    seen->swing.theta = noisy(real.swing.theta, tuning->angle_noise * DEGREE, seed, SENSOR_THETA);
    seen->swing.omega = noisy(real.swing.omega, tuning->omega_noise * DEGREE, seed, SENSOR_OMEGA);
    seen->swing.length = max_real(
        noisy(real.swing.length, tuning->position_noise, seed, SENSOR_LENGTH), shortest_reading);
}

static ShipPose measure_ship(ShipPose ship, const CraneTuning *tuning, uint64_t seed)
{
    const double roll_error = noisy(0, tuning->angle_noise * DEGREE, seed, SENSOR_ROLL);
    ship.lift = noisy(ship.lift, tuning->position_noise, seed, SENSOR_HEAVE);
    ship.rise = noisy(ship.rise, tuning->speed_noise, seed, SENSOR_HEAVE_RATE);
    ship.turn = vec_rotate(ship.turn, trig_direction(roll_error));
    ship.spin = noisy(ship.spin, tuning->omega_noise * DEGREE, seed, SENSOR_ROLL_RATE);
    return ship;
}

/* Moves a goal that is aboard from the `real` ship to the measured one. */
static void follow_ship(CraneObservation *seen, const ShipPose *real, const Level *level)
{
    const TaskBox *box = crane_box(&seen->crane, level);
    if (!(seen->crane.carrying ? box->cell : box->start).aboard)
        return;
    const Vec2 depth = {0, crane_depth(&seen->crane, level)};
    const Vec2 spot = ship_point(&seen->ship, ship_rest_point(real, vec_sub(seen->goal, depth)));
    seen->goal = vec_add(spot, depth);
    seen->goal_velocity = ship_velocity(&seen->ship, spot);
}

CraneObservation sensors_observe(const CraneSensors *sensors, const Crane *crane,
                                 const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    const uint32_t now = crane->progress.ticks;
    const uint32_t delay = ticks_in(tuning->observation_delay);
    const uint32_t then = now > delay ? now - delay : 0;
    const uint64_t seed = hash_mix(hash_mix(0, (uint64_t)tuning->noise_seed), now);
    const ShipPose ship = crane_ship(crane, level);

    CraneObservation seen = {*crane, ship, crane_goal(crane, level), {0, 0}};
    measure_crane(&seen.crane, delay ? sensors->samples[then % SENSOR_HISTORY] : sample_of(crane),
                  tuning, seed);
    if (ship_moves(&level->task.ship)) {
        seen.ship = measure_ship(ship_pose(&level->task.ship, then * TICK_SECONDS), tuning, seed);
        follow_ship(&seen, &ship, level);
    }
    return seen;
}
