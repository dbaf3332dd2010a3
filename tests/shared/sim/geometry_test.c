/* Each query is compared with a slow and obvious way to get the same answer. */
#include "shared/sim/random.h"
#include "shared/sim/trig.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

enum { SHAPES = 120, CORNERS = 8, QUERIES = 1000 };

static Vec2 random_point(Random *random, double reach)
{
    const double x = random_between(random, -reach, reach);
    return (Vec2){x, random_between(random, -reach, reach)};
}

/* Points, lines and polygons. */
static Level rubble(Random *random)
{
    const Role roles[] = {ROLE_SOLID, ROLE_SLICK, ROLE_HAZARD};
    Sketch *sketch = geometry_builder_create();
    for (size_t i = 0; i < SHAPES; i++) {
        const Vec2 centre = random_point(random, 30);
        Vec2 points[CORNERS];
        for (int j = 0; j < CORNERS; j++)
            points[j] = vec_add(centre, random_point(random, 3));
        sketch_polygon(sketch, roles[i % 3], points, 1 + i % CORNERS);
    }
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0});
}

static double slow_distance(const Shape *shape, Vec2 point)
{
    double least = INFINITY;
    bool inside = shape->corner_count > 2;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const Vec2 from = shape->corners[i].pos;
        const Vec2 edge = vec_sub(shape->corners[(i + 1) % shape->corner_count].pos, from);
        const Vec2 offset = vec_sub(point, from);
        const double share = vec_dot(offset, edge) / max_real(vec_dot(edge, edge), 1e-30);
        least = min_real(least, vec_distance(offset, vec_scale(edge, clamp(share, 0, 1))));
        inside = inside && vec_cross(edge, offset) > 0;
    }
    return inside ? -least : least;
}

static double slow_clearance(const Geometry *geometry, Vec2 point)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < geometry->shape_count; i++)
        if (geometry->shapes[i].role != ROLE_HAZARD)
            least = min_real(least, slow_distance(&geometry->shapes[i], point));
    return least;
}

START_TEST(the_nearest_point_of_a_shape_is_the_nearest_of_all_its_edges)
{
    Random random = {1};
    Level level = rubble(&random);
    for (int i = 0; i < 20 * QUERIES; i++) {
        const Shape *shape = &level.geometry.shapes[i % SHAPES];
        const Vec2 point = vec_add(bounds_centre(shape->bounds), random_point(&random, 5));
        const Hit touch = shape_nearest(shape, point);
        ck_assert_double_eq_tol(touch.distance, slow_distance(shape, point), 1e-9);
        ASSERT_NEAR(vec_along(touch.point, touch.normal, touch.distance), point, 1e-9);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_cast_stops_where_creeping_forward_first_touches)
{
    Random random = {2};
    Level level = rubble(&random);
    int hits = 0;
    for (int i = 0; i < QUERIES; i++) {
        Cast cast = {.from = random_point(&random, 30), .range = 15, .radius = 0.4 * (i % 3)};
        cast.direction = trig_direction_degrees(i % 2 ? 90 * (i >> 1) : i);
        double gap = slow_clearance(&level.geometry, cast.from) - cast.radius;
        if (gap <= 0)
            continue;
        double crept = 0;
        while (gap > 1e-10 && crept < cast.range) {
            crept += gap;
            gap = slow_clearance(&level.geometry, vec_along(cast.from, cast.direction, crept)) -
                  cast.radius;
        }
        const Hit touch = geometry_cast(&level.geometry, ROLES_BLOCKING, &cast);
        ck_assert_int_eq(touch.shape != NULL, crept < cast.range);
        if (!touch.shape)
            continue;
        hits++;
        ASSERT_NEAR(vec_along(touch.point, touch.normal, cast.radius),
                    vec_along(cast.from, cast.direction, crept), 1e-6);
        ck_assert_double_eq_tol(touch.distance, crept, 1e-6);
    }
    ck_assert_int_gt(hits, QUERIES / 4);
    level_destroy(&level);
}
END_TEST

START_TEST(the_tree_and_a_gathered_area_find_exactly_the_shapes_that_a_scan_finds)
{
    Random random = {3};
    Level level = rubble(&random);
    const Geometry *geometry = &level.geometry;
    for (int i = 0; i < QUERIES; i++) {
        const Vec2 centre = random_point(&random, 30);
        const Bounds area = bounds_around(centre, random_between(&random, 0, 10));
        const Roles roles = (Roles)random_below(&random, ROLES_ALL + 1);
        ShapeCache nearby, narrowed;
        shape_cache_gather(&nearby, geometry,
                           bounds_around(centre, random_between(&random, 0, 20)));
        shape_cache_narrow(&narrowed, &nearby,
                           bounds_around(centre, random_between(&random, 0, 15)));

        int expected[SHAPES];
        for (int j = 0; j < SHAPES; j++)
            expected[j] = (roles >> geometry->shapes[j].role & 1) &&
                          bounds_overlap(geometry->shapes[j].bounds, area);
        int visits[SHAPES] = {0};
        uint32_t cursor = 0;
        ShapeQuery near_query = shape_query_start(&nearby, roles, area);
        ShapeQuery narrow_query = shape_query_start(&narrowed, roles, area);
        for (const Shape *shape; (shape = geometry_next(geometry, roles, area, &cursor));) {
            visits[shape - geometry->shapes]++;
            ck_assert_ptr_eq(shape_query_next(&near_query), shape);
            ck_assert_ptr_eq(shape_query_next(&narrow_query), shape);
        }
        ck_assert_ptr_null(shape_query_next(&near_query));
        ck_assert_ptr_null(shape_query_next(&narrow_query));
        ck_assert_mem_eq(visits, expected, sizeof visits);
        ck_assert_int_eq(geometry_is_clear(geometry, ROLES_BLOCKING, centre, 1),
                         slow_clearance(geometry, centre) >= 1);
    }
    level_destroy(&level);
}
END_TEST

RUN_TESTS("geometry", the_nearest_point_of_a_shape_is_the_nearest_of_all_its_edges,
          a_cast_stops_where_creeping_forward_first_touches,
          the_tree_and_a_gathered_area_find_exactly_the_shapes_that_a_scan_finds)
