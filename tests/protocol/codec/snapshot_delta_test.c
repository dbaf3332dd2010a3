/* The expected bytes were worked out from docs/protocol.md, without this encoder. */
#include "protocol/codec/snapshot_delta.h"
#include "shared/sim/random.h"
#include "tests/support/suite.h"

#include <sodium.h>

enum { AGE = 3 };

static const EntityList nobody = {0};
static const EntityList first = {
    3, {{100, -50, 0, 0, 1, 0}, {640, 320, 700, 600, 2, 1}, {0, 0, 0, 0, 9, 2}}};
static const EntityList second = {
    3, {{103, -50, 0, 0, 1, 0}, {600, 321, 701, 600, 2, 5}, {-40000, 7, -39990, 300, 4094, 3}}};

static ByteSpan round_trip(const EntityList *entities, const EntityList *baseline,
                           uint8_t bytes[MESSAGE_MAX])
{
    EntityList copy = *entities;
    const ByteSpan coded = {bytes, snapshot_delta_encode(&copy, baseline, AGE, bytes, MESSAGE_MAX)};
    EntityList read;
    ck_assert(snapshot_delta_decode(&read, baseline, AGE, coded));
    ck_assert_uint_eq(read.count, entities->count);
    for (uint32_t i = 0; i < read.count; i++) {
        const EntityState *a = &read.runs[i];
        const EntityState *b = &entities->runs[i];
        ck_assert(a->slot == b->slot && a->flags == b->flags && a->x == b->x && a->y == b->y &&
                  a->anchor_x == b->anchor_x && a->anchor_y == b->anchor_y);
    }
    return coded;
}

static void assert_coded_as(const EntityList *entities, const EntityList *baseline,
                            const char *expected)
{
    uint8_t bytes[MESSAGE_MAX];
    char hex[2 * MESSAGE_MAX + 1];
    sodium_bin2hex(hex, sizeof hex, bytes, round_trip(entities, baseline, bytes).size);
    ck_assert_str_eq(hex, expected);
}

START_TEST(crowds_are_coded_as_documented)
{
    assert_coded_as(&nobody, &nobody, "00");
    assert_coded_as(&first, &nobody, "83001099c604608002404087f0c298005000");
    assert_coded_as(&second, &first, "8740f44cb0248081ffff8713e438a2a824");
    assert_coded_as(&first, &first, "2a00");
}
END_TEST

START_TEST(a_byte_too_few_or_too_many_is_refused)
{
    uint8_t bytes[MESSAGE_MAX] = {0};
    const size_t whole = round_trip(&second, &first, bytes).size;
    EntityList entities = second;
    ck_assert_uint_eq(
        snapshot_delta_encode(&entities, &first, AGE, (uint8_t[MESSAGE_MAX]){0}, whole - 1), 0);
    for (size_t size = 0; size <= whole + 1; size++)
        ck_assert_int_eq(snapshot_delta_decode(&entities, &first, AGE, (ByteSpan){bytes, size}),
                         size == whole);
}
END_TEST

/* Some lie beyond the range that can be sent, and are clamped. */
static Vec2 random_point(Random *random)
{
    const double reach = 1 << random_below(random, 18);
    const double x = random_between(random, -reach, reach);
    return (Vec2){x, random_between(random, -reach, reach)};
}

START_TEST(a_changing_crowd_survives_round_trips)
{
    Random random = {3};
    EntityList baseline = {0};
    for (int step = 0; step < 300; step++) {
        EntityList entities = {0};
        for (int slot = 0; slot < OTHERS_MAX; slot++) {
            if (step % 4 > 1 && random_below(&random, 8) == 0)
                continue;
            const uint32_t flags = random_below(&random, 32);
            Pose pose = {.attached = flags & 1, .facing_left = flags & 2, .teleports = flags >> 2};
            pose.pos = random_point(&random);
            pose.anchor = random_point(&random);
            EntityState entity = entity_from_pose((uint16_t)slot, &pose);
            /* Some only stride, up to just past what the short code holds. */
            if (slot < (int)baseline.count && baseline.runs[slot].slot == slot && flags % 3 == 0) {
                entity = baseline.runs[slot];
                entity.x += (entity.x < 0 ? 1 : -1) * (int32_t)random_below(&random, 67);
            }
            entities.runs[entities.count++] = entity;
        }
        round_trip(&entities, &baseline, (uint8_t[MESSAGE_MAX]){0});
        baseline = entities;
    }
}
END_TEST

START_TEST(whatever_is_read_from_random_bytes_survives_a_round_trip)
{
    Random random = {4};
    int accepted = 0;
    for (size_t i = 0; i < 100000; i++) {
        uint8_t bytes[32];
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)random_next(&random);
        EntityList read;
        if (!snapshot_delta_decode(&read, &first, AGE, (ByteSpan){bytes, i % sizeof bytes}))
            continue;
        round_trip(&read, &first, (uint8_t[MESSAGE_MAX]){0});
        accepted++;
    }
    ck_assert_int_gt(accepted, 0);
}
END_TEST

RUN_TESTS("crowd", crowds_are_coded_as_documented, a_byte_too_few_or_too_many_is_refused,
          a_changing_crowd_survives_round_trips,
          whatever_is_read_from_random_bytes_survives_a_round_trip)
