#include "protocol/codec/class_messages.h"

#include "shared/sim/vec.h"

enum { WIRE_DRIVER_MAX = 7 };

static const double length_step = 1.0 / 16, angle_step = 0.1 * DEGREE;

static void serialize_capped(BitStream *bits, uint32_t *value, unsigned width)
{
    const uint32_t most = (1U << width) - 1;
    const uint32_t coded = bits_word(bits, *value < most ? *value : most, width);
    if (bits->in)
        *value = coded;
}

/* As a whole number of steps, in which `zero` stands for 0. */
static void serialize_steps(BitStream *bits, float *value, double step, uint32_t zero,
                            unsigned width)
{
    uint32_t steps = (uint32_t)clamp(floor((double)*value / step + 0.5) + zero, 0, UINT32_MAX);
    serialize_capped(bits, &steps, width);
    if (bits->in)
        *value = (float)(((double)steps - zero) * step);
}

static void serialize_crane(BitStream *bits, CraneSummary *crane)
{
    bits_slot(bits, &crane->slot);
    bits_slot(bits, &crane->partner);
    const uint32_t driver = bits_up_to(bits, crane->driver, WIRE_DRIVER_MAX);
    crane->driver = driver < DRIVER_COUNT ? (Driver)driver : DRIVER_BOT;
    bits_bool(bits, &crane->away);
    bits_bool(bits, &crane->carrying);
    bits_bool(bits, &crane->finished);
    serialize_capped(bits, &crane->seated, 6);
    serialize_capped(bits, &crane->scuffs, 6);
    serialize_capped(bits, &crane->strikes, 10);
    serialize_capped(bits, &crane->ticks, 22);
    serialize_capped(bits, &crane->time_ms, 26);
    serialize_steps(bits, &crane->trolley_x, length_step, 1U << 15, 16);
    serialize_steps(bits, &crane->rope, length_step, 0, 13);
    serialize_steps(bits, &crane->theta, angle_step, 1U << 10, 11);
    serialize_steps(bits, &crane->swing, angle_step, 0, 10);
}

void serialize_class_report(BitStream *bits, ClassReport *report)
{
    bits_u32(bits, &report->tick);
    bits_u8(bits, &report->round);
    bits_slot(bits, &report->total);
    report->count = (uint8_t)bits_up_to(bits, report->count, CLASS_CRANES_MAX);
    for (int i = 0; i < report->count; i++)
        serialize_crane(bits, &report->cranes[i]);
}
