/* Shows a Scene: the backdrop, the game's world under a following camera, and its instruments.
 * It also sounds it. */
#pragma once

#include "client/view/painter.h"

/* All zero is ready to use. */
typedef struct {
    Camera camera;
    Memory memory;
    Space world; /* as last drawn */
    CourseHash course;
    double drawn_at;
    Moments unheard; /* since the last frame */
    bool moving;     /* the scene's time has passed since then */
    bool leapt;      /* it has leapt since then, so what was remembered is not news */
    int count;       /* the countdown's latest number */
    bool still;      /* its owner sets this to hold the camera */
} Stage;

/* The scene must have a course. Leaves the canvas in the layout space. */
void stage_draw(Stage *stage, const Frame *frame, const Scene *scene);

/* The two halves of stage_draw, for a scene whose time is not the clock's. */
void stage_remember(Stage *stage, const Scene *scene, double seconds);
void stage_show(Stage *stage, const Frame *frame, const Scene *scene);
/* After a leap in time: drops trails and ropes, and lets the camera cut. */
void stage_forget(Stage *stage);

/* Call it each frame of a heat, with the time to its start: sounds the last seconds. */
void stage_count_down(Stage *stage, const Frame *frame, double seconds_left);

/* Acts on the keys that switch overlays on and off. */
void stage_act(Stage *stage, Action action);

/* The place in the world that was last drawn at `pixels`. */
Vec2 stage_point(const Stage *stage, Vec2 pixels);
