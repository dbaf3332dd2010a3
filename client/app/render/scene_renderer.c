#include "client/app/render/scene_renderer.h"

#include "client/app/audio/audio_device.h"
#include "client/app/render/art/art_draw.h"
#include "client/app/render/places/backdrop.h"
#include "client/app/ui/layout.h"
#include "shared/course/builtin/catalogue.h"

static void detect_events(SceneRenderer *renderer, const Scene *scene)
{
    const GameEvents events = event_detector_update(&renderer->render_state.detector, scene);
    for (int i = 0; i < events.count; i++) {
        effects_add(&renderer->render_state.effects, events.items[i]);
        if (!renderer->jumped && renderer->pending_sounds.count < GAME_EVENTS_MAX)
            renderer->pending_sounds.items[renderer->pending_sounds.count++] = events.items[i];
    }
}

static void play_sounds(SceneRenderer *renderer, const Frame *frame, const Scene *scene)
{
    for (int i = 0; i < renderer->pending_sounds.count; i++)
        audio_device_play(frame->audio, renderer->pending_sounds.items[i].kind,
                          renderer->pending_sounds.items[i].strength);
    if (renderer->moving && scene->has_focus && !scene->focus.progress.finished)
        audio_device_sustain(frame->audio, game_renderer_for(scene->course)->ambience(scene));
    audio_device_cue_music(frame->audio, scene_music_cue(&renderer->music, scene, frame->now));
    renderer->pending_sounds.count = 0;
    renderer->moving = renderer->jumped = false;
}

/* Only the drawing shakes, so that aiming stays steady. */
static Transform shaken_world(const SceneRenderer *renderer, const Frame *frame)
{
    Transform world = renderer->world;
    if (!frame->reduced_motion)
        world.origin = vec_along(world.origin, effects_shake(&renderer->render_state.effects),
                                 canvas_layout_scale(frame->canvas));
    return world;
}

void scene_renderer_update(SceneRenderer *renderer, const Scene *scene, double seconds)
{
    if (!course_hash_equal(renderer->course, scene->course->hash))
        *renderer = (SceneRenderer){.course = scene->course->hash,
                                    .render_state.workings = renderer->render_state.workings};
    /* A downloaded course's hints arrive after it. */
    if (!renderer->coach_offered && scene_hints(scene)->cued[CUE_STEADY][0])
        renderer->coach_offered = renderer->render_state.coach = true;
    game_renderer_for(scene->course)->animate(&renderer->render_state, scene, seconds);
    renderer->render_state.effects.now += seconds;
    emotes_elapse(&renderer->render_state.emotes, seconds);
    renderer->moving |= seconds > 0;
    detect_events(renderer, scene);
}

void scene_renderer_reset(SceneRenderer *renderer)
{
    renderer->render_state = (RenderState){.coach = renderer->render_state.coach,
                                           .workings = renderer->render_state.workings};
    renderer->camera.placed = false;
    renderer->jumped = true;
}

void scene_renderer_show(SceneRenderer *renderer, const Frame *frame, const Scene *scene)
{
    const GameRenderer *game_renderer = game_renderer_for(scene->course);
    const bool upright = game_renderer->upright_framing && frame->size.y > frame->size.x;
    if (!renderer->still || !renderer->camera.placed)
        camera_follow(&renderer->camera,
                      upright ? game_renderer->upright_framing(scene)
                              : game_renderer->framing(scene),
                      frame->now - renderer->drawn_at);
    const bool sideways = layout_is_short(frame) && !upright;
    const double inset =
        sideways ? game_renderer->short_inset * canvas_layout_scale(frame->canvas) : 0;
    renderer->world =
        camera_space(&renderer->camera, vec_sub(frame->canvas->size, (Vec2){inset, 0}));
    renderer->world.origin.x += inset;
    /* On an upright phone, the thumbs and the hints take the bottom of the window. */
    if (layout_is_narrow(frame) && !layout_is_short(frame))
        renderer->world.origin.y -= 0.08 * frame->canvas->size.y;
    renderer->drawn_at = frame->now;

    Frame placed = *frame;
    placed.look = catalogue_look(scene->course);
    const Vec2 eye = vec_sub(renderer->camera.shown.centre, scene->course->level.geometry.start);
    placed.art = art_store_find(frame->art_store, scene->course);
    const bool outdoors = !art_hides_backdrop(placed.art);
    if (outdoors)
        backdrop_draw(&placed, eye);
    frame->canvas->space = shaken_world(renderer, frame);
    game_renderer->world(&placed, scene, &renderer->render_state);
    if (outdoors)
        backdrop_draw_weather(&placed, eye);
    canvas_use_layout(frame->canvas);
    play_sounds(renderer, frame, scene);
    if (scene->has_focus && !renderer->bare)
        game_renderer->instruments(frame, scene, &renderer->render_state);
}

void scene_renderer_show_from(SceneRenderer *renderer, const Frame *frame, const Scene *scene,
                              Framing view)
{
    const bool still = renderer->still, bare = renderer->bare;
    renderer->camera = (Camera){.shown = view, .wanted = view, .placed = true};
    renderer->still = renderer->bare = true;
    scene_renderer_show(renderer, frame, scene);
    renderer->still = still;
    renderer->bare = bare;
}

void scene_renderer_draw(SceneRenderer *renderer, const Frame *frame, const Scene *scene)
{
    scene_renderer_update(renderer, scene, min_real(frame->now - renderer->drawn_at, 0.1));
    scene_renderer_show(renderer, frame, scene);
}

void scene_renderer_count_down(SceneRenderer *renderer, const Frame *frame, double seconds_left)
{
    const int count = (int)ceil(max_real(seconds_left, 0));
    if (count > 0 && count != renderer->count)
        audio_device_play(frame->audio, GAME_EVENT_COUNTDOWN, 1);
    else if (count == 0 && renderer->count > 0 && seconds_left > -0.5)
        audio_device_play(frame->audio, GAME_EVENT_GO, 1);
    if (count > 0)
        audio_device_set_mood(frame->audio, MOOD_COUNTDOWN);
    renderer->count = count;
}

void scene_renderer_act(SceneRenderer *renderer, Action action)
{
    renderer->render_state.coach ^= action == ACTION_COACH;
    renderer->render_state.workings ^= action == ACTION_WORKINGS;
}

Vec2 scene_renderer_point(const SceneRenderer *renderer, Vec2 pixels)
{
    return renderer->camera.placed ? transform_from_pixels(renderer->world, pixels) : (Vec2){0, 0};
}

Bounds scene_renderer_focus_area(const SceneRenderer *renderer, const Frame *frame,
                                 const Scene *scene)
{
    if (!scene->course || !scene->has_focus)
        return (Bounds){{0, 0}, {0, 0}};
    const Bounds world = game_renderer_for(scene->course)->focus_bounds(scene);
    const double unit = 1 / canvas_layout_scale(frame->canvas);
    const Vec2 centre = vec_scale(transform_to_pixels(renderer->world, bounds_centre(world)), unit);
    const Vec2 half = vec_scale(vec_sub(world.max, world.min), renderer->world.scale * unit / 2);
    return bounds_union(bounds_around(centre, 40),
                        (Bounds){vec_sub(centre, half), vec_add(centre, half)});
}
