#include "protocol/codec/dead_reckoning.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum {
    QUOTIENT_ESCAPE = 8,
    /* A rope that was just shot mostly ends within 16 units to either side, and 16 above. */
    REACH = 16 * POSITION_STEPS,
    REACH_BITS = 9,
};

/* What became of a run's flags and anchor. Its code is that many 0 bits and then, but for the last,
 * a 1. */
typedef enum { ROPE_SAME, ROPE_TOGGLED, ROPE_CHANGED, RUN_GONE } RunChange;

EntityFrames entity_frames_create(uint32_t capacity)
{
    return (EntityFrames){allocate((size_t)ENTITY_FRAMES * capacity, sizeof(EntityState)),
                          allocate((size_t)ENTITY_CODE_ROWS * capacity, sizeof(EntityCode)),
                          capacity};
}

void entity_frames_destroy(EntityFrames *frames)
{
    free(frames->states);
    free(frames->codes);
}

static EntityMotion motion_between(const EntityState *old, const EntityState *now, uint32_t ticks)
{
    if ((old->flags ^ now->flags) >> ENTITY_TELEPORTS_SHIFT)
        return (EntityMotion){0};
    return (EntityMotion){now->x - old->x, now->y - old->y, ticks};
}

/* The sender no longer has the states from before the oldest possible baseline. */
static bool is_motion_usable(uint32_t ticks, uint32_t age)
{
    return ticks > 0 && ticks + age <= BASELINE_AGE_MAX;
}

static unsigned bit_count(uint32_t value)
{
    return value > 0 ? 32 - (unsigned)__builtin_clz(value) : 0;
}

/* That many 0 bits, and then a 1 unless the number is `max`. */
static uint32_t serialize_unary(BitStream *bits, uint32_t number, uint32_t max)
{
    if (bits->out) {
        bits_word(bits, (uint32_t)(number < max) << number, number + (number < max));
        return number;
    }
    number = 0;
    while (number < max && !bits_word(bits, 0, 1))
        number++;
    return number;
}

/* A Golomb-Rice code of the error, with an escape for large ones. */
static int32_t serialize_near(BitStream *bits, int32_t value, int32_t guess, unsigned shift)
{
    static const uint8_t escape_widths[4] = {6, 9, 13, 22};
    const int32_t error = value - guess;
    uint32_t folded = (uint32_t)error << 1 ^ -(uint32_t)(error < 0);
    const uint32_t quotient =
        serialize_unary(bits, folded >> shift < QUOTIENT_ESCAPE ? folded >> shift : QUOTIENT_ESCAPE,
                        QUOTIENT_ESCAPE);
    if (quotient == QUOTIENT_ESCAPE)
        folded = bits_sized(bits, folded, escape_widths);
    else
        folded = quotient << shift | bits_word(bits, folded & ((1U << shift) - 1), shift);
    return guess + ((int32_t)(folded >> 1) ^ -(int32_t)(folded & 1));
}

static int32_t carry_on(int32_t from, int32_t moved, uint32_t ticks, uint32_t age)
{
    const int32_t guess = from + moved * (int32_t)age / (int32_t)ticks;
    return guess < -POSITION_MAX ? -POSITION_MAX : guess > POSITION_MAX ? POSITION_MAX : guess;
}

static void serialize_position(BitStream *bits, EntityState *now, const EntityState *old,
                               EntityMotion motion, uint32_t age)
{
    if (motion.ticks == 0) {
        now->x = serialize_near(bits, now->x, old->x, bit_count(age) + 2);
        now->y = serialize_near(bits, now->y, old->y, bit_count(age) + 2);
        return;
    }
    /* A steady force takes a run this far from the line, and the forces are mostly vertical. */
    const uint32_t drift = age * (age + motion.ticks);
    now->x = serialize_near(bits, now->x, carry_on(old->x, motion.x, motion.ticks, age),
                            bit_count(drift / 64));
    now->y = serialize_near(bits, now->y, carry_on(old->y, motion.y, motion.ticks, age),
                            bit_count(drift / 8));
}

static RunChange change_between(const EntityState *old, const EntityState *now)
{
    if (entity_has_same_rope(now, old))
        return ROPE_SAME;
    const bool in_reach = (uint32_t)(now->anchor_x - now->x + REACH) < 2 * REACH &&
                          (uint32_t)(now->anchor_y - now->y) < REACH;
    return (now->flags ^ old->flags) == ENTITY_ATTACHED &&
                   (in_reach || !(now->flags & ENTITY_ATTACHED))
               ? ROPE_TOGGLED
               : ROPE_CHANGED;
}

static void serialize_toggled_rope(BitStream *bits, EntityState *now, const EntityState *old)
{
    now->flags = old->flags ^ ENTITY_ATTACHED;
    if (!(now->flags & ENTITY_ATTACHED)) {
        now->anchor_x = now->anchor_y = 0;
        return;
    }
    const int32_t left = now->x - REACH;
    now->anchor_x =
        left + (int32_t)bits_word(bits, (uint32_t)(now->anchor_x - left), REACH_BITS + 1);
    now->anchor_y =
        now->y + (int32_t)bits_word(bits, (uint32_t)(now->anchor_y - now->y), REACH_BITS);
}

/* A reader's `now` starts as a copy of `old`. Returns whether the run is kept. */
static bool serialize_run(BitStream *bits, EntityState *now, bool gone, const EntityState *old,
                          EntityMotion motion, uint32_t age)
{
    RunChange change = gone ? RUN_GONE : change_between(old, now);
    if (motion.x == 0 && motion.y == 0 &&
        bits_word(bits, change == ROPE_SAME && now->x == old->x && now->y == old->y, 1))
        return true;
    change = (RunChange)serialize_unary(bits, change, RUN_GONE);
    if (change == RUN_GONE)
        return false;
    serialize_position(bits, now, old, motion, age);
    if (change == ROPE_TOGGLED)
        serialize_toggled_rope(bits, now, old);
    else if (change == ROPE_CHANGED)
        serialize_entity_rope(bits, now, old);
    bits->failed |= abs(now->x) > POSITION_MAX || abs(now->y) > POSITION_MAX ||
                    abs(now->anchor_x) > POSITION_MAX || abs(now->anchor_y) > POSITION_MAX;
    return true;
}

/* Writes the run in `slot` as the code's tick and ages say. */
static void write_run(BitStream *bits, const EntityFrames *frames, const EntityCode *code,
                      uint16_t slot, bool gone)
{
    const uint32_t then = code->tick - code->age;
    EntityState now = entity_frames_at(frames, code->tick)[slot];
    const EntityState *old = &entity_frames_at(frames, then)[slot];
    const EntityState *older = &entity_frames_at(frames, then - code->motion_ticks)[slot];
    serialize_run(bits, &now, gone, old, motion_between(older, old, code->motion_ticks), code->age);
}

/* The longest code has 1 + 3 + 2 * 32 + 5 + 2 * 24 bits. */
static void make_code(EntityCode *code, const EntityFrames *frames, uint16_t slot)
{
    uint8_t bytes[sizeof code->words];
    BitStream bits = bits_writer(bytes, sizeof bytes);
    write_run(&bits, frames, code, slot, false);
    code->width = (uint8_t)(8 * bits.used + bits.held);
    if (bits.used == 0) {
        code->words[0] = (uint32_t)bits.window;
        return;
    }
    const size_t size = bits_finish(&bits);
    for (size_t i = 0; i < size; i++)
        code->words[i / 4] |= (uint32_t)bytes[i] << i % 4 * 8;
}

static void copy_code(BitStream *bits, const EntityCode *code)
{
    const uint32_t *word = code->words;
    unsigned left = code->width;
    for (; left > 32; left -= 32)
        bits_word(bits, *word++, 32);
    bits_word(bits, *word, left);
}

/* Writes the baseline's runs from `first` up to `end`, whose motions all took `motion_ticks`. */
static void write_runs(BitStream *bits, EntityFrames *frames, SentSnapshot *snapshot,
                       const uint16_t *first, const uint16_t *end, uint8_t motion_ticks)
{
    const EntityCode wanted = {snapshot->tick, snapshot->baseline_age,
                               .motion_ticks = motion_ticks};
    /* A receiver's two ages are mostly within a snapshot of each other, and these get a row each.
     */
    const size_t row = (2U * wanted.age + motion_ticks) / SNAPSHOT_EVERY % ENTITY_CODE_ROWS;
    EntityCode *codes = &frames->codes[row * frames->capacity];
    uint32_t kept = snapshot->kept;
    for (const uint16_t *slot = first; slot < end; slot++) {
        if (kept == snapshot->entities.count || snapshot->entities.slots[kept] != *slot) {
            write_run(bits, frames, &wanted, *slot, true);
            continue;
        }
        EntityCode *code = &codes[*slot];
        if (code->tick != wanted.tick || code->age != wanted.age ||
            code->motion_ticks != motion_ticks) {
            *code = wanted;
            make_code(code, frames, *slot);
        }
        copy_code(bits, code);
        kept++;
    }
    snapshot->kept = (uint8_t)kept;
}

size_t dead_reckoning_encode(EntityFrames *frames, SentSnapshot *snapshot,
                             const SentSnapshot *baseline, uint8_t *out, size_t size)
{
    BitStream bits = bits_writer(out, size);
    const uint16_t *slots = baseline->entities.slots;
    const uint32_t moving =
        is_motion_usable(baseline->baseline_age, snapshot->baseline_age) ? baseline->kept : 0;
    snapshot->kept = 0;
    write_runs(&bits, frames, snapshot, slots, slots + moving, baseline->baseline_age);
    write_runs(&bits, frames, snapshot, slots + moving, slots + baseline->entities.count, 0);

    const EntityState *frame = entity_frames_at(frames, snapshot->tick);
    EntityList newcomers;
    newcomers.count = snapshot->entities.count;
    for (uint32_t i = snapshot->kept; i < newcomers.count; i++)
        newcomers.runs[i] = frame[snapshot->entities.slots[i]];
    serialize_newcomers(&bits, &newcomers, snapshot->kept);
    return bits_finish(&bits);
}

bool dead_reckoning_decode(TrackedEntities *tracked, const TrackedEntities *baseline, uint32_t age,
                           ByteSpan bytes)
{
    *tracked = (TrackedEntities){0};
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->entities.count; i++) {
        const EntityState *old = &baseline->entities.runs[i];
        const EntityMotion motion = is_motion_usable(baseline->motions[i].ticks, age)
                                        ? baseline->motions[i]
                                        : (EntityMotion){0};
        EntityState now = *old;
        if (!serialize_run(&bits, &now, false, old, motion, age))
            continue;
        tracked->entities.runs[kept] = now;
        tracked->motions[kept++] = motion_between(old, &now, age);
    }
    serialize_newcomers(&bits, &tracked->entities, kept);
    if (bits_finish(&bits) > 0)
        return true;
    tracked->entities.count = 0;
    return false;
}
