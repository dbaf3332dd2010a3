#include "shared/sim/random.h"
#include "shared/sim/shape_index.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

enum { QUERIES = 300, FOUND_MAX = 40 };

/* On whole metres, so that many boxes only just touch. Some are lines or points. */
static Bounds random_box(Random *random, uint32_t field, uint32_t size)
{
    Bounds box;
    box.min.x = (double)random_below(random, 2 * field) - field;
    box.min.y = (double)random_below(random, 2 * field) - field;
    box.max.x = box.min.x + random_below(random, size);
    box.max.y = box.min.y + random_below(random, size);
    return box;
}

static void check_against_the_tree(int shape_count, uint32_t field)
{
    Random random = {field};
    Sketch *sketch = geometry_builder_create();
    for (int i = 0; i < shape_count; i++)
        sketch_box(sketch, i % 3 == 2 ? ROLE_HAZARD : ROLE_SOLID,
                   random_box(&random, field, i % 100 == 0 ? field : 4));
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0});
    uint32_t total = 0;
    for (int i = 0; i < QUERIES; i++) {
        const Bounds area = random_box(&random, field + 10, 20);
        const Roles roles = i % 2 ? ROLES_ALL : ROLES_BLOCKING;
        const uint32_t max = 1 + random_below(&random, FOUND_MAX);
        const Shape *found[FOUND_MAX];
        const uint32_t count = shape_index_collect(&level.geometry, roles, &area, found, max);
        uint32_t cursor = 0;
        for (uint32_t j = 0; j < count; j++)
            ck_assert_ptr_eq(found[j], geometry_next(&level.geometry, roles, area, &cursor));
        ck_assert(count == max || !geometry_next(&level.geometry, roles, area, &cursor));
        total += count;
    }
    ck_assert_uint_gt(total, 0);
    level_destroy(&level);
}

START_TEST(an_index_of_any_depth_finds_what_the_tree_finds_in_the_same_order)
{
    check_against_the_tree(1, 2);
    check_against_the_tree(64, 16);
    check_against_the_tree(65, 20);
    check_against_the_tree(64 * 64 + 1, 100);
}
END_TEST

RUN_TESTS("shape index", an_index_of_any_depth_finds_what_the_tree_finds_in_the_same_order)
