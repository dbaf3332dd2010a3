/* The scene renderer: draws the backdrop, the game's world under a follow camera, and its
 * instruments. It also plays the scene's sounds. */
#pragma once

#include "client/app/render/game_renderer.h"
#include "client/app/render/scene_music.h"

/* All zero is ready to use. */
typedef struct {
    Camera camera;
    RenderState render_state;
    Transform world; /* as last drawn */
    CourseHash course;
    double drawn_at;
    GameEvents pending_sounds; /* events whose sounds are yet to be played */
    bool moving;               /* the scene's time has advanced since the last frame */
    bool jumped;               /* time has jumped, so the next events play no sound */
    int count;                 /* the countdown's latest number */
    bool still;                /* its owner sets this to hold the camera */
    bool bare;                 /* and this to leave out the instruments */
    bool coach_offered;        /* the course's hints have switched the coach on */
    SceneMusic music;
} SceneRenderer;

/* The scene must have a course. Leaves the canvas in the layout space. */
void scene_renderer_draw(SceneRenderer *renderer, const Frame *frame, const Scene *scene);

/* The two halves of scene_renderer_draw, for a scene whose time is not the clock's. */
void scene_renderer_update(SceneRenderer *renderer, const Scene *scene, double seconds);
void scene_renderer_show(SceneRenderer *renderer, const Frame *frame, const Scene *scene);
/* Like scene_renderer_show, but from `view` and without the instruments. */
void scene_renderer_show_from(SceneRenderer *renderer, const Frame *frame, const Scene *scene,
                              Framing view);
/* Call it after a jump in time. It clears trails and ropes, and makes the camera cut. */
void scene_renderer_reset(SceneRenderer *renderer);

/* Plays the countdown's beeps. Call it each frame of a heat, with the time until its start. */
void scene_renderer_count_down(SceneRenderer *renderer, const Frame *frame, double seconds_left);

/* Handles the actions that toggle overlays. */
void scene_renderer_act(SceneRenderer *renderer, Action action);

/* Converts `pixels` to a world position, using the last frame's camera. */
Vec2 scene_renderer_point(const SceneRenderer *renderer, Vec2 pixels);
/* Around the followed racer or load as last drawn, in layout units. Empty if there is none. */
Bounds scene_renderer_focus_area(const SceneRenderer *renderer, const Frame *frame,
                                 const Scene *scene);
