#include "client/view/stage.h"

#include "client/view/harbour/backdrop.h"

void stage_remember(Stage *stage, const Scene *scene, double seconds)
{
    if (!course_hash_equal(stage->course, scene->course->hash))
        *stage = (Stage){.course = scene->course->hash,
                         .memory.workings = stage->memory.workings,
                         .memory.coach = scene->course->hints.cued[CUE_STEADY][0] != '\0'};
    painter_for(scene->course)->remember(&stage->memory, scene, seconds);
}

void stage_forget(Stage *stage)
{
    stage->memory = (Memory){.coach = stage->memory.coach, .workings = stage->memory.workings};
    stage->camera.placed = false;
}

void stage_show(Stage *stage, const Frame *frame, const Scene *scene)
{
    const Painter *painter = painter_for(scene->course);
    if (!stage->still || !stage->camera.placed)
        camera_follow(&stage->camera, painter->framing(scene), frame->now - stage->drawn_at);
    stage->world = camera_space(&stage->camera, frame->canvas->size);
    stage->drawn_at = frame->now;

    backdrop_draw(frame, vec_sub(stage->camera.shown.centre, scene->course->level.geometry.start));
    frame->canvas->space = stage->world;
    painter->world(frame, scene, &stage->memory);
    canvas_use_layout(frame->canvas);
    if (scene->has_focus)
        painter->instruments(frame, scene, &stage->memory);
}

void stage_draw(Stage *stage, const Frame *frame, const Scene *scene)
{
    stage_remember(stage, scene, lesser(frame->now - stage->drawn_at, 0.1));
    stage_show(stage, frame, scene);
}

void stage_act(Stage *stage, Action action)
{
    stage->memory.coach ^= action == ACTION_COACH;
    stage->memory.workings ^= action == ACTION_WORKINGS;
}

Vec2 stage_point(const Stage *stage, Vec2 pixels)
{
    return stage->camera.placed ? space_from_pixels(stage->world, pixels) : (Vec2){0, 0};
}
