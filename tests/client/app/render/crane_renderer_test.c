#include "client/app/gfx/canvas_move.h"
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/gfx/rasteriser.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/ui/layout.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/crane/site.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

/* One box and its cell, on a floor. The boom is `boom_y` pixels above it. */
#define TASK(boom_y, length, box_size, cell_x)                                                 \
    MAP_OF("{'name':'kit','type':'string','value':'crane'}",                                   \
           MAP_LAYER("{'class':'solid','x':0,'y':0,'height':20,'width':" #length "},"          \
                     "{'class':'boom','x':0,'y':-" #boom_y ",'height':1,'width':" #length "}," \
                     "{'class':'box','x':0,'y':-" #box_size ",'height':" #box_size             \
                     ",'width':" #box_size "},{'class':'cell','x':" #cell_x ",'y':-" #box_size \
                     ",'height':" #box_size ",'width':" #box_size "}"))

static Scene scene;
static RenderState render_state;

static void start(const Course *course)
{
    scene = (Scene){.course = course, .has_focus = true};
    game_start(&scene.focus, &course->level);
}

static Bounds view_of(Framing framing)
{
    return (Bounds){vec_along(framing.centre, framing.span, -0.5),
                    vec_along(framing.centre, framing.span, 0.5)};
}

static void assert_fits(const Course *course)
{
    start(course);
    const Bounds site = site_bounds(&course->level);
    const Framing framing = crane_renderer.framing(&scene);
    ck_assert_msg(bounds_cover(view_of(framing), site), "%s", course->name);
    ck_assert_msg(framing.span.y < 2 * (site.max.y - site.min.y), "%s", course->name);
}

START_TEST(the_first_view_holds_the_whole_task_at_any_scale)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (entry->kit == KIT_CRANE)
            assert_fits(catalogue_course(entry));
    static const char *const maps[] = {TASK(40, 80, 6, 60), TASK(1500, 3000, 200, 2500)};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Course *course = map_load(maps[i]);
        assert_fits(course);
        course_release(course);
    }
}
END_TEST

START_TEST(the_view_follows_the_load_along_a_very_long_boom)
{
    Course *course = map_load(TASK(150, 6000, 30, 5900));
    start(course);
    scene.focus.crane.started = true;
    for (int x = 0; x <= 600; x += 10) {
        scene.focus.crane.trolley_x = x;
        const Bounds load = bounds_around(crane_load(&scene.focus.crane, &course->level), 1.5);
        const Framing level = crane_renderer.framing(&scene);
        ck_assert_double_lt(level.span.x, 100);
        ck_assert(bounds_cover(view_of(level), load));
        ck_assert(bounds_cover(view_of(crane_renderer.upright_framing(&scene)), load));
    }
    course_release(course);
}
END_TEST

typedef struct {
    size_t world_vertices, panels;
} Drawn;

/* While the spreader is being lowered, which brings up a gauge. */
static Drawn draw_with(double coach, double instruments, bool coach_asked_for)
{
    Course *course = catalogue_builtin("single-move");
    course->level.tuning.crane.coach = coach;
    course->level.tuning.crane.instruments = instruments;
    start(course);
    scene.focus.crane.hoist_v = instruments != 0 || !coach_asked_for ? 1 : 0;
    render_state.coach = coach_asked_for;
    GlyphAtlas *glyphs = glyph_atlas_create(&(Error){0});
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){1280, 720});
    const Frame frame = {&canvas, glyphs, canvas_use_layout(&canvas), .look = &course->look};
    const Framing framing = crane_renderer.framing(&scene);
    canvas.space = camera_space(&(Camera){framing, framing, true}, canvas.size);
    crane_renderer.world(&frame, &scene, &render_state);
    Drawn drawn = {canvas.vertex_count, 0};
    canvas_use_layout(&canvas);
    crane_renderer.instruments(&frame, &scene, &render_state);
    drawn.panels = canvas.panel_count;
    canvas_release(&canvas);
    glyph_atlas_destroy(glyphs);
    course_release(course);
    return drawn;
}

static bool help_names_coach(const char *course)
{
    Course *loaded = catalogue_builtin(course);
    const Help help = crane_renderer.help(&loaded->level, 0);
    course_release(loaded);
    bool named = false;
    for (const ControlHelp *item = help.items; item->meaning; item++)
        named |= item->actions[0] == ACTION_COACH;
    return named;
}

START_TEST(a_level_without_a_coach_shows_none_when_asked)
{
    ck_assert_uint_gt(draw_with(1, 1, true).world_vertices, draw_with(1, 1, false).world_vertices);
    ck_assert_uint_eq(draw_with(0, 1, true).world_vertices, draw_with(1, 1, false).world_vertices);
    ck_assert(help_names_coach("single-move") && !help_names_coach("by-eye"));
}
END_TEST

START_TEST(a_level_without_instruments_shows_no_dial_envelope_or_gauge)
{
    const Drawn with = draw_with(0, 1, false), lowering = draw_with(0, 0, false);
    const Drawn still = draw_with(0, 0, true);
    ck_assert_uint_eq(lowering.panels, with.panels - 1);
    ck_assert_uint_lt(lowering.world_vertices, with.world_vertices);
    ck_assert_uint_eq(lowering.world_vertices, still.world_vertices);
}
END_TEST

START_TEST(no_instrument_covers_the_first_box)
{
    static const Vec2 windows[] = {{640, 360}, {844, 390}, {800, 600}, {1280, 720}, {390, 844}};
    static SceneRenderer renderer;
    Course *course = catalogue_builtin("quay");
    const TaskBox *first = course->level.task.boxes;
    const Bounds box = box_bounds(first->start.base, first->size);
    GlyphAtlas *glyphs = glyph_atlas_create(&(Error){0});
    Canvas canvas = {0};
    start(course);
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        canvas_begin(&canvas, windows[i]);
        const Frame frame = {&canvas, glyphs, .size = canvas_use_layout(&canvas)};
        scene_renderer_reset(&renderer);
        scene_renderer_draw(&renderer, &frame, &scene);
        const double unit = 1 / canvas_layout_scale(&canvas);
        const Vec2 a = vec_scale(transform_to_pixels(renderer.world, box.min), unit);
        const Vec2 b = vec_scale(transform_to_pixels(renderer.world, box.max), unit);
        ck_assert_uint_gt(canvas.panel_count, 0);
        ck_assert_msg(layout_is_free(&frame, (Bounds){{a.x, b.y}, {b.x, a.y}}), "%.0f by %.0f",
                      windows[i].x, windows[i].y);
    }
    canvas_release(&canvas);
    glyph_atlas_destroy(glyphs);
    course_release(course);
}
END_TEST

START_TEST(a_moved_shape_shows_although_it_rests_out_of_view)
{
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){40, 20});
    canvas.space = (Transform){{0, 20}, 1, true};
    /* A quarter turn takes the point 30 below the pivot to 30 right of it. */
    const CanvasMove move = canvas_begin_move(&canvas, (Vec2){0, 0}, (Vec2){2, 5}, (Vec2){0, 1});
    canvas_box(&canvas, bounds_around((Vec2){0, -30}, 1), palette.ink);
    canvas_end_move(&canvas, &move);
    SDL_Surface *picture = rasterise(&canvas);
    const Colour *pixels = picture->pixels;
    for (int i = 0; i < 40 * 20; i++) {
        const bool inside = fabs(i % 40 + 0.5 - 32) < 1 && fabs(floor(i / 40.0) + 0.5 - 15) < 1;
        ck_assert_int_eq(pixels[i].r > 0, inside);
    }
    SDL_FreeSurface(picture);
    canvas_release(&canvas);
}
END_TEST

RUN_TESTS("crane_renderer", the_first_view_holds_the_whole_task_at_any_scale,
          the_view_follows_the_load_along_a_very_long_boom,
          a_level_without_a_coach_shows_none_when_asked,
          a_level_without_instruments_shows_no_dial_envelope_or_gauge,
          no_instrument_covers_the_first_box, a_moved_shape_shows_although_it_rests_out_of_view)
