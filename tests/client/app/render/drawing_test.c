#include "client/app/gfx/glyph_atlas.h"
#include "client/app/gfx/text_draw.h"
#include "client/app/render/race/course/course_decor.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/render/seat_style.h"
#include "tests/support/masher.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include "tests/window/headless.h"

#include <string.h>

static Vec2 position_of(const Vertex *vertex)
{
    return (Vec2){vertex->x, vertex->y};
}

/* Square pixels covered, weighted by opacity. Fails on a stray index or a vertex that is not
 * finite. */
static double ink_on(const Canvas *canvas)
{
    double ink = 0;
    for (size_t b = 0; b < canvas->batch_count; b++) {
        const DrawBatch *batch = &canvas->batches[b];
        for (size_t i = 0; i < batch->index_count; i += 3) {
            Vec2 corners[3];
            double opacity = 0;
            for (size_t k = 0; k < 3; k++) {
                const uint32_t index = canvas->indices[batch->first_index + i + k];
                if (index >= batch->vertex_count)
                    ck_abort_msg("index %u is outside its batch", index);
                const Vertex *vertex = &canvas->vertices[batch->first_vertex + index];
                corners[k] = position_of(vertex);
                opacity += vertex->colour.a / (3.0 * UINT8_MAX);
            }
            ink +=
                opacity / 2 *
                fabs(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
        }
    }
    ck_assert_double_finite(ink);
    return ink;
}

/* SDL's software renderer leaves a seam beside a rectangle that is not on whole pixels. */
START_TEST(a_panels_straight_edges_begin_and_end_on_whole_pixels)
{
    Canvas small = {0};
    canvas_begin(&small, (Vec2){800, 600});
    canvas_panel(&small, (Bounds){{16, 16}, {266, 77}}, 10, palette.panel);
    int ends = 0;
    for (const Vertex *at = small.vertices; at < small.vertices + small.vertex_count; at++)
        ends += at->colour.a > 0 && at->x == roundf(at->x) && at->y == roundf(at->y);
    ck_assert_int_ge(ends, 8);
    canvas_release(&small);
}
END_TEST

START_TEST(a_line_lays_down_its_width_in_ink_however_thin)
{
    Frame frame = headless_frame_create();
    const double widths[] = {0.25, 1, 2, 9};
    for (int i = 0; i < 4; i++) {
        canvas_begin(frame.canvas, frame.size);
        canvas_line(frame.canvas, (Vec2){100, 100}, (Vec2){400, 500}, widths[i], palette.ink);
        ck_assert_double_eq_tol(ink_on(frame.canvas) / 500, widths[i], 0.03 * widths[i]);
    }
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(a_ring_covers_its_annulus)
{
    Frame frame = headless_frame_create();
    canvas_ring(frame.canvas, (Vec2){300, 300}, 100, 6, palette.ink);
    ck_assert_double_eq_tol(ink_on(frame.canvas), 2 * PI * 100 * 6, 40);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(a_polygon_is_feathered_outward_in_either_winding)
{
    Frame frame = headless_frame_create();
    const Vec2 windings[2][3] = {{{10, 10}, {90, 10}, {10, 70}}, {{10, 10}, {10, 70}, {90, 10}}};
    for (int i = 0; i < 2; i++) {
        canvas_begin(frame.canvas, frame.size);
        canvas_polygon(frame.canvas, windings[i], 3, palette.ink);
        const Vertex *rim = &frame.canvas->vertices[3];
        ASSERT_NEAR(position_of(rim), ((Vec2){9, 9}), 1e-4);
        ck_assert_int_eq(rim->colour.a, 0);
    }
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(what_is_off_screen_adds_nothing)
{
    Frame frame = headless_frame_create();
    canvas_circle(frame.canvas, (Vec2){-50, 10}, 20, palette.ink);
    canvas_ring(frame.canvas, (Vec2){10, 800}, 20, 2, palette.ink);
    canvas_box(frame.canvas, (Bounds){{1000, 0}, {1100, 50}}, palette.ink);
    text_draw(&frame, (Vec2){10, -90}, (TextStyle){.size = 20}, "unseen");
    ck_assert_uint_eq(frame.canvas->index_count, 0);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(text_is_one_glyph_a_character_and_keeps_to_its_width)
{
    Frame frame = headless_frame_create();
    TextStyle style = {.size = 20, .colour = palette.ink};
    text_draw(&frame, (Vec2){10, 50}, style, "Zoë✓%s");
    ck_assert_uint_eq(frame.canvas->vertex_count / 4, 6);
    ck_assert_double_eq(text_draw_width(&frame, style, ""), 0);

    style.max_width = 100;
    const double width = text_draw_width(&frame, style, "WWWWWWWWWWWWWWWWWWWW");
    ck_assert(width > 100 - style.size && width <= 100);
    ck_assert_double_gt(text_paragraph_height(&frame, style, "WWWWWWWWWWWWWWWWWWWW"),
                        4 * style.size);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(a_full_atlas_recovers_in_the_next_frame)
{
    Frame frame = headless_frame_create();
    GlyphKey key = {'W', 400, true};
    while (glyph_atlas_find(frame.glyphs, key).source.w > 0)
        key.pixels--;
    ck_assert_int_gt(key.pixels, 100);
    glyph_atlas_begin(frame.glyphs);
    ck_assert_int_gt(glyph_atlas_find(frame.glyphs, key).source.w, 0);
    headless_frame_destroy(&frame);
}
END_TEST

/* Takes over `level`. Returns the vertices in its first frame. */
static size_t draw_start_of(Level level)
{
    Frame frame = headless_frame_create();
    const Course course = {.level = level};
    Scene scene = {.course = &course, .has_focus = true, .rival_count = OTHERS_MAX};
    game_start(&scene.focus, &level);
    for (int i = 0; i < OTHERS_MAX; i++)
        scene.rivals[i] = (Rival){.who = {(uint16_t)i, i % 2, "rival"},
                                  .pose = {.pos = {i, 2}, .attached = true}};
    scene_renderer_draw(&(SceneRenderer){.render_state.workings = true}, &frame, &scene);
    ck_assert_double_gt(ink_on(frame.canvas), frame.size.x * frame.size.y);
    const size_t vertices = frame.canvas->vertex_count;
    headless_frame_destroy(&frame);
    level_destroy(&level);
    return vertices;
}

START_TEST(every_kind_of_shape_draws_sound_triangles)
{
    for (uint64_t seed = 1; seed <= 3; seed++)
        for (Kit kit = 0; kit < KIT_COUNT; kit++)
            if (kit_game(kit) == GAME_RACE)
                draw_start_of(yard_create(kit, seed));
}
END_TEST

static Level corridor(double reach)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-reach, -reach}, {reach, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-reach, 9}, {reach, 10}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{5, 0}, {6, reach}});
    for (int x = 0; x < reach; x += 10)
        sketch_anchor(sketch, (Vec2){x, 8});
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 1});
}

START_TEST(a_frame_costs_no_more_on_a_course_a_hundred_times_the_size)
{
    ck_assert_uint_eq(draw_start_of(corridor(10000)), draw_start_of(corridor(100)));
}
END_TEST

static bool shows(const SceneRenderer *renderer, const Frame *frame, Vec2 pos)
{
    return bounds_cover((Bounds){{0, 0}, frame->canvas->size},
                        bounds_around(transform_to_pixels(renderer->world, pos), 0));
}

static bool has_colour(const Canvas *canvas, Colour colour)
{
    for (size_t i = 0; i < canvas->vertex_count; i++)
        if (memcmp(&canvas->vertices[i].colour, &colour, sizeof colour) == 0)
            return true;
    return false;
}

START_TEST(the_camera_holds_a_team_and_marks_a_partner_who_is_too_far)
{
    Course course = {.level = corridor(400)};
    level_tune(&course.level, "seats", 2);
    level_tune(&course.level, "team_rope", 0);
    Scene scene = {.course = &course, .has_focus = true, .focus_is_own = true};
    game_start(&scene.focus, &course.level);
    Frame frame = headless_frame_create();
    const double distances[] = {2, 45, 300};
    for (int i = 0; i < 3; i++) {
        SceneRenderer renderer = {0};
        scene.focus.race.racers[1].body.pos.x = distances[i];
        canvas_begin(frame.canvas, frame.size);
        scene_renderer_draw(&renderer, &frame, &scene);
        ck_assert(shows(&renderer, &frame, scene_racer_pos(&scene, 0)));
        ck_assert_int_eq(shows(&renderer, &frame, scene_racer_pos(&scene, 1)), i < 2);
        ck_assert(has_colour(frame.canvas, seat_style(&scene, 1).colour));
    }
    headless_frame_destroy(&frame);
    level_destroy(&course.level);
}
END_TEST

START_TEST(a_team_of_four_at_random_play_stays_in_view_and_draws_sound_triangles)
{
    Course course = {.level = yard_create(KIT_CLASSIC, 1)};
    level_tune(&course.level, "seats", SEATS_MAX);
    Scene scene = {.course = &course, .has_focus = true, .focus_seat = 2};
    game_start(&scene.focus, &course.level);
    Masher mashers[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++)
        mashers[seat] = masher_create((uint64_t)seat + 1);
    SceneRenderer renderer = {0};
    Frame frame = headless_frame_create();
    for (int tick = 1; tick <= 10 * TICK_HZ; tick++) {
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            scene.focus_input.seats[seat] = masher_next(&mashers[seat]);
            scene.focus_input.seats[seat].buttons &= (uint8_t)~BUTTON_RESPAWN;
        }
        game_step(&scene.focus, scene.focus_input, &course.level);
        scene_renderer_update(&renderer, &scene, TICK_SECONDS);
        if (tick % 30 != 0)
            continue;
        frame.now = tick * TICK_SECONDS;
        canvas_begin(frame.canvas, frame.size);
        scene_renderer_show(&renderer, &frame, &scene);
        ck_assert_double_gt(ink_on(frame.canvas), 0);
        for (int seat = 0; seat < SEATS_MAX; seat++)
            ck_assert(shows(&renderer, &frame, scene_racer_pos(&scene, seat)));
    }
    headless_frame_destroy(&frame);
    level_destroy(&course.level);
}
END_TEST

/* The ink that stands behind one block, 40 m wide, whose underside is 5 m above a floor. */
static double ink_behind_block(double depth)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-20, 5}, {20, 5 + depth}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{5, 0}, {6, 4}});
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 1});
    Frame frame = headless_frame_create();
    frame.canvas->space = (Transform){{480, 720}, 10, true};
    course_decor_draw(&frame, &level.geometry);
    const double ink = ink_on(frame.canvas);
    headless_frame_destroy(&frame);
    level_destroy(&level);
    return ink;
}

START_TEST(a_roof_hides_the_sky_beneath_it_and_a_loose_girder_gets_only_legs)
{
    const double opening = 400 * 50;
    ck_assert_double_ge(ink_behind_block(4), opening);
    ck_assert_double_gt(ink_behind_block(1), 0);
    ck_assert_double_lt(ink_behind_block(1), opening / 10);
}
END_TEST

RUN_TESTS("drawing", a_panels_straight_edges_begin_and_end_on_whole_pixels,
          a_line_lays_down_its_width_in_ink_however_thin, a_ring_covers_its_annulus,
          a_polygon_is_feathered_outward_in_either_winding, what_is_off_screen_adds_nothing,
          text_is_one_glyph_a_character_and_keeps_to_its_width,
          a_full_atlas_recovers_in_the_next_frame, every_kind_of_shape_draws_sound_triangles,
          a_frame_costs_no_more_on_a_course_a_hundred_times_the_size,
          the_camera_holds_a_team_and_marks_a_partner_who_is_too_far,
          a_team_of_four_at_random_play_stays_in_view_and_draws_sound_triangles,
          a_roof_hides_the_sky_beneath_it_and_a_loose_girder_gets_only_legs)
