#include "client/app/render/art/art_draw.h"
#include "tests/support/art_map.h"
#include "tests/support/suite.h"

/* One pixel of the map is one of the canvas, which shows 100 by 100 from `corner`. */
static Canvas drawn(const char *json, Vec2 corner)
{
    Course *course = art_map_load(json);
    ArtStore store = {0};
    ck_assert_ptr_null(art_store_find(&store, course)); /* the window has no textures yet */
    store.drawable = true;
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){100, 100});
    canvas.space = (Transform){vec_scale(corner, -1), 10, true};
    art_draw_back(&(Frame){.canvas = &canvas}, art_store_find(&store, course));
    art_store_clear(&store);
    course_release(course);
    return canvas;
}

static void assert_vertex(const Canvas *canvas, size_t index, Vec2 pixel, Vec2 source)
{
    const Vertex *vertex = &canvas->vertices[index];
    ck_assert_double_lt(vec_distance((Vec2){vertex->x, vertex->y}, pixel), 0.001);
    ck_assert_double_lt(vec_distance((Vec2){vertex->u, vertex->v}, source), 0.001);
}

START_TEST(only_cells_in_view_are_drawn)
{
    Canvas canvas = drawn(ART_MAP("", ART_CELLS("", 4, "1,1,1,2") "," ART_ROLES), (Vec2){30, 0});
    ck_assert_uint_eq(canvas.vertex_count, 4);
    assert_vertex(&canvas, 0, (Vec2){0, 0}, (Vec2){0.5, 0});
    assert_vertex(&canvas, 2, (Vec2){10, 20}, (Vec2){1, 0.5});
    canvas_release(&canvas);
}
END_TEST

START_TEST(a_cell_turned_clockwise_lies_on_its_side_with_its_foot_to_the_left)
{
    Canvas canvas = drawn(ART_MAP("", ART_CELLS("", 1, "2684354561") "," ART_ROLES), (Vec2){0, 0});
    assert_vertex(&canvas, 0, (Vec2){0, 10}, (Vec2){0, 0.5});
    assert_vertex(&canvas, 1, (Vec2){20, 10}, (Vec2){0, 0});
    canvas_release(&canvas);
}
END_TEST

START_TEST(an_object_turns_about_its_bottom_left_corner)
{
    Canvas canvas = drawn(
        ART_MAP("",
                MAP_LAYER(
                    "{'gid':1,'x':40,'y':50,'width':30,'height':20,'rotation':90}") "," ART_ROLES),
        (Vec2){0, 0});
    assert_vertex(&canvas, 0, (Vec2){60, 50}, (Vec2){0, 0});
    assert_vertex(&canvas, 2, (Vec2){40, 80}, (Vec2){0.5, 0.5});
    canvas_release(&canvas);
}
END_TEST

START_TEST(a_repeating_image_fills_the_view_and_lags_by_its_parallax)
{
    Canvas canvas = drawn(ART_MAP("'parallaxoriginx':50,",
                                  "{'type':'imagelayer','image':'sheet.png','repeatx':true,"
                                  "'parallaxx':0.5}," ART_ROLES),
                          (Vec2){1010, 0});
    ck_assert_uint_eq(canvas.vertex_count / 4, 6);
    assert_vertex(&canvas, 0, (Vec2){-5, 0}, (Vec2){0, 0});
    canvas_release(&canvas);
}
END_TEST

RUN_TESTS("art_draw", only_cells_in_view_are_drawn,
          a_cell_turned_clockwise_lies_on_its_side_with_its_foot_to_the_left,
          an_object_turns_about_its_bottom_left_corner,
          a_repeating_image_fills_the_view_and_lags_by_its_parallax)
