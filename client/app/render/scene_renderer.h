/* Shows a Scene: the backdrop, the game's world under a following camera, and its instruments.
 * It also sounds it. */
#pragma once

#include "client/app/render/game_renderer.h"

/* All zero is ready to use. */
typedef struct {
    Camera camera;
    RenderState render_state;
    Transform world; /* as last drawn */
    CourseHash course;
    double drawn_at;
    GameEvents unheard; /* since the last frame */
    bool moving;        /* the scene's time has passed since then */
    bool leapt;         /* it has leapt since then, so what was remembered is not news */
    int count;          /* the countdown's latest number */
    bool still;         /* its owner sets this to hold the camera */
    bool coach_offered; /* the course's hints have switched the coach on */
} SceneRenderer;

/* The scene must have a course. Leaves the canvas in the layout space. */
void scene_renderer_draw(SceneRenderer *renderer, const Frame *frame, const Scene *scene);

/* The two halves of scene_renderer_draw, for a scene whose time is not the clock's. */
void scene_renderer_update(SceneRenderer *renderer, const Scene *scene, double seconds);
void scene_renderer_show(SceneRenderer *renderer, const Frame *frame, const Scene *scene);
/* After a leap in time: drops trails and ropes, and lets the camera cut. */
void scene_renderer_reset(SceneRenderer *renderer);

/* Call it each frame of a heat, with the time to its start: sounds the last seconds. */
void scene_renderer_count_down(SceneRenderer *renderer, const Frame *frame, double seconds_left);

/* Acts on the keys that switch overlays on and off. */
void scene_renderer_act(SceneRenderer *renderer, Action action);

/* The place in the world that was last drawn at `pixels`. */
Vec2 scene_renderer_point(const SceneRenderer *renderer, Vec2 pixels);
