/* The expected bytes were worked out from docs/protocol.md, without this encoder. */
#include "protocol/codec/dead_reckoning.h"
#include "shared/base/memory.h"
#include "shared/sim/random.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <stdlib.h>

enum { SLOTS = 80, RECEIVERS = 6, KEPT = BASELINE_AGE_MAX / SNAPSHOT_EVERY + 1 };

/* Each is the baseline of the next. */
static const struct {
    uint8_t age;
    const char *hex;
    EntityList entities;
} examples[] = {
    {0,
     "84001099c604608002404087f0c23800501040922400",
     {4,
      {{100, -50, 0, 0, 1, 0},
       {640, 320, 700, 600, 2, 1},
       {0, 0, 0, 0, 3, 2},
       {9, 9, 0, 0, 4, 0}}}},
    {3,
     "221fe1978e0000",
     {4,
      {{130, -52, 0, 0, 1, 0},
       {600, 321, 700, 600, 2, 1},
       {0, 0, 0, 0, 3, 2},
       {8, 9, 0, 0, 4, 0}}}},
    {6,
     "d246bbd63a0200489102",
     {4,
      {{191, -63, 400, 300, 1, 1},
       {520, 330, 0, 0, 2, 0},
       {0, 0, 0, 0, 3, 2},
       {5, 5, 0, 0, 0, 0}}}},
    {3,
     "9f00fff00400368a13c5322100",
     {3, {{221, -70, 400, 300, 1, 1}, {-40000, 7, -39990, -300, 2, 7}, {5, 5, 0, 0, 0, 0}}}},
};

/* A snapshot as each end remembers it. */
typedef struct {
    SentSnapshot sent;
    TrackedEntities tracked;
} Exchange;

static bool are_equal(const EntityList *a, const EntityList *b)
{
    bool equal = a->count == b->count;
    for (uint32_t i = 0; equal && i < a->count; i++)
        equal = a->runs[i].slot == b->runs[i].slot && a->runs[i].x == b->runs[i].x &&
                a->runs[i].y == b->runs[i].y && entity_has_same_rope(&a->runs[i], &b->runs[i]);
    return equal;
}

static ByteSpan transmit(EntityFrames *frames, Exchange *next, const Exchange *baseline,
                         uint8_t bytes[MESSAGE_MAX])
{
    const ByteSpan coded = {
        bytes, dead_reckoning_encode(frames, &next->sent, &baseline->sent, bytes, MESSAGE_MAX)};
    ck_assert(
        dead_reckoning_decode(&next->tracked, &baseline->tracked, next->sent.baseline_age, coded));
    return coded;
}

static ByteSpan transmit_example(EntityFrames *frames, Exchange *next, const Exchange *baseline,
                                 size_t index, uint8_t bytes[MESSAGE_MAX])
{
    const EntityList *entities = &examples[index].entities;
    next->sent = (SentSnapshot){baseline->sent.tick + examples[index].age, examples[index].age,
                                .entities = {.count = entities->count}};
    for (uint32_t i = 0; i < entities->count; i++) {
        next->sent.entities.slots[i] = entities->runs[i].slot;
        entity_frames_at(frames, next->sent.tick)[entities->runs[i].slot] = entities->runs[i];
    }
    return transmit(frames, next, baseline, bytes);
}

START_TEST(runs_are_coded_as_documented_and_only_the_whole_is_read)
{
    EntityFrames frames = entity_frames_create(SLOTS);
    Exchange baseline = {0};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        Exchange next;
        uint8_t bytes[MESSAGE_MAX] = {0};
        char hex[2 * MESSAGE_MAX + 1];
        const size_t whole = transmit_example(&frames, &next, &baseline, i, bytes).size;
        ck_assert_str_eq(sodium_bin2hex(hex, sizeof hex, bytes, whole), examples[i].hex);
        ck_assert(are_equal(&next.tracked.entities, &examples[i].entities));
        TrackedEntities read;
        for (size_t size = 0; size <= whole + 1; size++)
            ck_assert_int_eq(dead_reckoning_decode(&read, &baseline.tracked, examples[i].age,
                                                   (ByteSpan){bytes, size}),
                             size == whole);
        ck_assert_uint_eq(
            dead_reckoning_encode(&frames, &next.sent, &baseline.sent, bytes, whole - 1), 0);
        baseline = next;
    }
    entity_frames_destroy(&frames);
}
END_TEST

/* Some lie beyond the range that can be sent, and are clamped. */
static Vec2 random_offset(Random *random, uint32_t scales)
{
    const double reach = (1 << random_below(random, scales)) / 32.0;
    const double x = random_between(random, -reach, reach);
    return (Vec2){x, random_between(random, -reach, reach)};
}

static void move_at_random(Pose *pose, Vec2 *velocity, Random *random)
{
    const uint32_t event = random_below(random, 64);
    if (event < 8) {
        pose->attached = !pose->attached || event == 0;
        pose->anchor = vec_add(pose->pos, random_offset(random, event < 2 ? 23 : 11));
    } else if (event < 10) {
        pose->teleports += event % 2;
        pose->pos = random_offset(random, 23);
    } else if (event < 12) {
        pose->facing_left = !pose->facing_left;
    } else if (event < 20) {
        *velocity = (Vec2){0, 0};
    } else if (event < 40) {
        *velocity = vec_add(*velocity, random_offset(random, 7));
    }
    pose->pos = vec_add(pose->pos, *velocity);
}

/* Now and then one run leaves the list, and often one joins it. */
static void change_interest(SlotList *list, Random *random)
{
    const uint32_t leaving = random_below(random, 8 * SLOTS);
    const uint16_t joining = (uint16_t)random_below(random, SLOTS);
    bool listed = false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->slots[i] != leaving) {
            listed |= list->slots[i] == joining;
            list->slots[count++] = list->slots[i];
        }
    if (!listed && count < OTHERS_MAX)
        list->slots[count++] = joining;
    list->count = count;
}

static void assert_same_as_protocol_1(const EntityFrames *frames, const Exchange *next,
                                      const Exchange *baseline)
{
    EntityList truth = {.count = next->sent.entities.count};
    for (uint32_t i = 0; i < truth.count; i++)
        truth.runs[i] = entity_frames_at(frames, next->sent.tick)[next->sent.entities.slots[i]];
    const EntityList *before = &baseline->tracked.entities;
    const uint32_t age = next->sent.baseline_age;
    uint8_t bytes[2 * MESSAGE_MAX];
    const ByteSpan coded = {bytes, snapshot_delta_encode(&truth, before, age, bytes, sizeof bytes)};
    EntityList read;
    ck_assert(snapshot_delta_decode(&read, before, age, coded));
    ck_assert(are_equal(&next->tracked.entities, &read));
}

/* The receivers share the cache of codes, and their baselines are of every age. */
START_TEST(every_receiver_decodes_what_protocol_1_would_give_it)
{
    static const Exchange none = {0};
    Random random = {5};
    EntityFrames frames = entity_frames_create(SLOTS);
    Exchange(*exchanges)[KEPT] = allocate(RECEIVERS, sizeof *exchanges);
    SlotList interests[RECEIVERS] = {0};
    Pose poses[SLOTS] = {0};
    Vec2 velocities[SLOTS] = {0};
    int full_lists = 0;
    for (uint32_t step = KEPT; step < 1000; step++) {
        const uint32_t tick = step * SNAPSHOT_EVERY;
        for (int slot = 0; slot < SLOTS; slot++) {
            move_at_random(&poses[slot], &velocities[slot], &random);
            entity_frames_at(&frames, tick)[slot] = entity_from_pose((uint16_t)slot, &poses[slot]);
        }
        for (int i = 0; i < RECEIVERS; i++) {
            const uint32_t back =
                i < 3 ? 1 + random_below(&random, 2) : random_below(&random, KEPT);
            const Exchange *baseline = back > 0 ? &exchanges[i][(step - back) % KEPT] : &none;
            Exchange *next = &exchanges[i][step % KEPT];
            change_interest(&interests[i], &random);
            next->sent =
                (SentSnapshot){tick, (uint8_t)(back * SNAPSHOT_EVERY), .entities = interests[i]};
            transmit(&frames, next, baseline, (uint8_t[MESSAGE_MAX]){0});
            assert_same_as_protocol_1(&frames, next, baseline);
            full_lists += interests[i].count == OTHERS_MAX;
        }
    }
    ck_assert_int_gt(full_lists, 1000);
    free(exchanges);
    entity_frames_destroy(&frames);
}
END_TEST

START_TEST(nothing_out_of_range_is_read_from_random_bytes)
{
    const TrackedEntities baseline = {
        {2, {{POSITION_MAX, POSITION_MAX, 0, 0, 1, 0}, {-POSITION_MAX, 0, 5, 5, 2, 1}}},
        {{2 * POSITION_MAX, 2 * POSITION_MAX, 1}, {0}}};
    Random random = {6};
    int accepted = 0;
    for (uint32_t i = 0; i < 100000; i++) {
        uint8_t bytes[16];
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)random_next(&random);
        TrackedEntities read;
        accepted += dead_reckoning_decode(&read, &baseline, 1 + i % BASELINE_AGE_MAX,
                                          (ByteSpan){bytes, i % sizeof bytes});
        for (const EntityState *run = read.entities.runs;
             run < read.entities.runs + read.entities.count; run++)
            ck_assert(abs(run->x) <= POSITION_MAX && abs(run->y) <= POSITION_MAX &&
                      abs(run->anchor_x) <= POSITION_MAX && abs(run->anchor_y) <= POSITION_MAX);
    }
    ck_assert_int_gt(accepted, 0);
}
END_TEST

RUN_TESTS("dead reckoning", runs_are_coded_as_documented_and_only_the_whole_is_read,
          every_receiver_decodes_what_protocol_1_would_give_it,
          nothing_out_of_range_is_read_from_random_bytes)
