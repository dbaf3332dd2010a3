#include "tests/support/imitation.h"

#include <math.h>

static uint32_t end_of(const InputTrack *track)
{
    return track->count > 0 ? track->changes[track->count - 1].tick + 1 : 0;
}

/* Keeps the changes in order. */
static void append(InputTrack *track, double tick, RunInput input)
{
    input_track_set(track, (uint32_t)max_real(tick, end_of(track)), input);
}

InputTrack imitation_shifted(const InputTrack *track, uint32_t from, uint32_t ticks)
{
    InputTrack shifted = {0};
    for (size_t i = 0; i < track->count; i++) {
        const InputChange *change = &track->changes[i];
        append(&shifted, change->tick + (change->tick >= from ? ticks : 0), change->input);
    }
    return shifted;
}

InputTrack imitation_jittered(const InputTrack *track, uint32_t percent, uint32_t ticks,
                              Random *random)
{
    InputTrack moved = {0};
    for (size_t i = 0; i < track->count; i++) {
        double tick = track->changes[i].tick;
        if (random_below(random, 100) < percent)
            tick += (double)random_below(random, 2 * ticks + 1) - ticks;
        append(&moved, tick, track->changes[i].input);
    }
    return moved;
}

InputTrack imitation_padded(const InputTrack *track, Random *random)
{
    InputTrack padded = {0};
    uint8_t tapped = 0;
    for (uint32_t tick = 0; tick < end_of(track); tick++) {
        if (random_below(random, 10) == 0)
            tapped ^= (uint8_t)(random_below(random, 2) ? BUTTON_SHOOT : BUTTON_TIE);
        RunInput input = input_track_at(track, tick);
        input.seats[0].buttons |= tapped;
        input_aim_at(&input.seats[0], random_between(random, 0, 360));
        input_track_set(&padded, tick, input);
    }
    return padded;
}

static int8_t tremble(int8_t axis, uint32_t amount, Random *random)
{
    return axis_from(((double)axis + random_below(random, 2 * amount + 1) - amount) / AXIS_MAX);
}

InputTrack imitation_trembling(const InputTrack *track, uint32_t amount, Random *random)
{
    InputTrack shaken = {0};
    for (uint32_t tick = 0; tick < end_of(track); tick++) {
        RunInput input = input_track_at(track, tick);
        input.seats[0].move = tremble(input.seats[0].move, amount, random);
        input.seats[0].reel = tremble(input.seats[0].reel, amount, random);
        input_track_set(&shaken, tick, input);
    }
    return shaken;
}

/* The sum of twelve uniform numbers is close to normal, and the same on every machine. */
static double normal(Random *random)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += random_between(random, 0, 1);
    return sum;
}

/* A sweep of a stick is one movement of the hand, so its changes share one error. */
InputTrack imitation_by_hand(const InputTrack *track, Hand hand, Random *random)
{
    enum { MOVEMENT_TICKS = 4 };
    InputTrack played = {0};
    double error = normal(random);
    uint32_t movement = 0;
    for (size_t i = 0; i < track->count; i++) {
        const InputChange *change = &track->changes[i];
        if (change->tick >= movement + MOVEMENT_TICKS) {
            movement = change->tick;
            error = hand.carry * error + sqrt(1 - hand.carry * hand.carry) * normal(random);
        }
        const double tick = change->tick + error * hand.spread_ms * TICK_HZ / 1000;
        const double frame = max_real(floor(tick / hand.frame_ticks + 0.5), 0);
        input_track_set(&played, (uint32_t)frame * hand.frame_ticks, change->input);
    }
    return played;
}
