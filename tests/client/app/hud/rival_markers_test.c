#include "client/app/gfx/glyph_atlas.h"
#include "client/app/hud/rival_markers.h"
#include "client/app/ui/layout.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static const Vec2 window = {1280, 720};

/* The racer is at the origin, which is drawn at `racer`, 20 pixels to the metre. Returns the
 * rival's marker, or an empty box. */
static Bounds marker_for(Vec2 rival, Vec2 racer)
{
    static Scene scene;
    static SceneRenderer renderer;
    scene = (Scene){.course = catalogue_course(catalogue), .has_focus = true, .rival_count = 1};
    scene.rivals[0] = (Rival){.who.name = "Grace", .pose.pos = rival};
    renderer.world = (Transform){racer, 20, true};
    GlyphAtlas *glyphs = glyph_atlas_create(&(Error){0});
    ck_assert_ptr_nonnull(glyphs);
    Canvas canvas = {0};
    canvas_begin(&canvas, window);
    const Frame frame = {&canvas, glyphs, .size = canvas_use_layout(&canvas)};
    rival_markers_draw(&frame, &renderer, &scene);
    const Bounds marker = canvas.panel_count > 0 ? canvas.panels[0] : (Bounds){0};
    canvas_release(&canvas);
    glyph_atlas_destroy(glyphs);
    return marker;
}

START_TEST(only_a_rival_out_of_view_is_marked_and_on_their_side)
{
    const Vec2 middle = vec_scale(window, 0.5);
    ck_assert_double_eq(marker_for((Vec2){20, 0}, middle).max.x, 0);
    ck_assert_double_gt(marker_for((Vec2){50, 0}, middle).max.x, window.x - 10);
    ck_assert_double_gt(marker_for((Vec2){0, -50}, middle).max.y, window.y - 10);
}
END_TEST

START_TEST(a_marker_keeps_off_the_racer)
{
    const Vec2 racer = {60, 400};
    const Bounds marker = marker_for((Vec2){-50, 0}, racer);
    ck_assert_double_gt(marker.max.x, racer.x);
    ck_assert(!layout_overlap(marker, bounds_around(racer, 20)));
}
END_TEST

RUN_TESTS("rival_markers", only_a_rival_out_of_view_is_marked_and_on_their_side,
          a_marker_keeps_off_the_racer)
