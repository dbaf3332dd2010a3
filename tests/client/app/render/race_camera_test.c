/* The race's camera, along the kept route of every built-in course. */
#include "client/app/render/race/race_camera.h"
#include "client/app/render/race/speed_streaks.h"
#include "client/game/playback.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum { STRIDE = TICK_HZ / 20, WARNING = 8 /* frames, which is 0.4 s */ };

typedef struct {
    int frames, lost, samples, solid, hooks, foreseen;
} Tally;

static Bounds view_of(const Camera *camera)
{
    const Vec2 size = {1280, 720};
    const Transform space = camera_space(camera, size);
    return (Bounds){transform_from_pixels(space, (Vec2){0, size.y}),
                    transform_from_pixels(space, (Vec2){size.x, 0})};
}

static bool shows(Bounds view, Vec2 point)
{
    return bounds_cover(view, bounds_around(point, 0.5));
}

static void count_solid(Tally *tally, const Geometry *geometry, Bounds view)
{
    for (int row = 0; row < 6; row++) {
        for (int column = 0; column < 6; column++) {
            const Vec2 at = {lerp(view.min.x, view.max.x, (column + 0.5) / 6),
                             lerp(view.min.y, view.max.y, (row + 0.5) / 6)};
            tally->samples++;
            tally->solid += at.y < geometry->bounds.min.y ||
                            !geometry_is_clear(geometry, ROLES_BLOCKING, at, 0.1);
        }
    }
}

static void follow(Tally *tally, const Course *course)
{
    Route route = kept_routes_best(course, NULL, NULL);
    Replay replay = replay_create(course, &route.track, route.progress.ticks, &(Author){0});
    Playback playback = playback_create(&replay);
    static Scene scene;
    Camera camera = {0};
    Bounds views[WARNING];
    Pose last = {0};
    for (uint32_t frame = 0, steady = 0; frame * STRIDE < playback.end.ticks; frame++, steady++) {
        playback_scene(&playback, frame * STRIDE, &scene);
        camera_follow(&camera, race_camera_framing(&scene), STRIDE * TICK_SECONDS);
        const Pose pose = game_pose(&scene.focus, 0, &course->level);
        if (pose.teleports != last.teleports)
            steady = 0;
        if (pose.attached && !last.attached && steady >= WARNING) {
            tally->hooks++;
            tally->foreseen += shows(views[frame % WARNING], pose.anchor);
        }
        last = pose;
        const Bounds view = views[frame % WARNING] = view_of(&camera);
        for (int seat = 0; seat < scene_seats(&scene) && steady >= WARNING; seat++)
            tally->lost += !shows(view, scene_racer_pos(&scene, seat));
        if (frame % 10 == 0)
            count_solid(tally, &course->level.geometry, view);
        tally->frames++;
    }
    playback_destroy(&playback);
    replay_destroy(&replay);
    input_track_destroy(&route.track);
}

START_TEST(it_shows_every_racer_and_the_next_anchor_and_little_wall)
{
    Tally tally = {0};
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (kit_game(entry->kit) == GAME_RACE)
            follow(&tally, catalogue_course(entry));
    printf("%d frames, %d lost, %.1f%% solid, %d of %d anchors foreseen\n", tally.frames,
           tally.lost, 100.0 * tally.solid / tally.samples, tally.foreseen, tally.hooks);
    ck_assert_int_eq(tally.lost, 0);
    ck_assert_double_gt(tally.foreseen, 0.95 * tally.hooks);
    ck_assert_double_lt(tally.solid, 0.3 * tally.samples);
}
END_TEST

static size_t streak_vertices(double share, bool reduced_motion)
{
    static Scene scene;
    scene = (Scene){.course = catalogue_course(catalogue), .has_focus = true};
    scene.focus.race.racers[0].body.vel.x = share * scene.course->level.tuning.speed_cap;
    Canvas canvas = {0};
    canvas_begin(&canvas, (Vec2){800, 600});
    canvas.space = (Transform){{400, 300}, 20, true};
    speed_streaks_draw(&(Frame){.canvas = &canvas, .reduced_motion = reduced_motion}, &scene);
    const size_t count = canvas.vertex_count;
    canvas_release(&canvas);
    return count;
}

START_TEST(streaks_need_speed_and_full_motion)
{
    ck_assert_uint_gt(streak_vertices(1, false), 0);
    ck_assert_uint_eq(streak_vertices(0.3, false), 0);
    ck_assert_uint_eq(streak_vertices(1, true), 0);
}
END_TEST

RUN_TESTS("race_camera", it_shows_every_racer_and_the_next_anchor_and_little_wall,
          streaks_need_speed_and_full_motion)
