#include "client/view/stage.h"

#include "client/view/harbour/backdrop.h"
#include "client/view/sound/speaker.h"

static void take_moments(Stage *stage, const Scene *scene)
{
    const Moments moments = lookout_watch(&stage->memory.lookout, scene);
    for (int i = 0; i < moments.count; i++) {
        effects_add(&stage->memory.effects, moments.items[i]);
        if (!stage->leapt && stage->unheard.count < MOMENT_COUNT)
            stage->unheard.items[stage->unheard.count++] = moments.items[i];
    }
}

static void sound_scene(Stage *stage, const Frame *frame, const Scene *scene)
{
    for (int i = 0; i < stage->unheard.count; i++)
        speaker_play(frame->speaker, stage->unheard.items[i].kind,
                     stage->unheard.items[i].strength);
    if (stage->moving && scene->has_focus && !scene->focus.progress.finished)
        speaker_sustain(frame->speaker, painter_for(scene->course)->ambience(scene));
    stage->unheard.count = 0;
    stage->moving = stage->leapt = false;
}

/* Only the picture shakes: the aim stays steady. */
static Space shaken_world(const Stage *stage, const Frame *frame)
{
    Space world = stage->world;
    if (!frame->reduced_motion)
        world.origin = vec_along(world.origin, effects_shake(&stage->memory.effects),
                                 canvas_layout_scale(frame->canvas));
    return world;
}

void stage_remember(Stage *stage, const Scene *scene, double seconds)
{
    if (!course_hash_equal(stage->course, scene->course->hash))
        *stage = (Stage){.course = scene->course->hash,
                         .memory.workings = stage->memory.workings,
                         .memory.coach = scene->course->hints.cued[CUE_STEADY][0] != '\0'};
    painter_for(scene->course)->remember(&stage->memory, scene, seconds);
    stage->memory.effects.now += seconds;
    stage->moving |= seconds > 0;
    take_moments(stage, scene);
}

void stage_forget(Stage *stage)
{
    stage->memory = (Memory){.coach = stage->memory.coach, .workings = stage->memory.workings};
    stage->camera.placed = false;
    stage->leapt = true;
}

void stage_show(Stage *stage, const Frame *frame, const Scene *scene)
{
    const Painter *painter = painter_for(scene->course);
    if (!stage->still || !stage->camera.placed)
        camera_follow(&stage->camera, painter->framing(scene), frame->now - stage->drawn_at);
    stage->world = camera_space(&stage->camera, frame->canvas->size);
    stage->drawn_at = frame->now;

    backdrop_draw(frame, vec_sub(stage->camera.shown.centre, scene->course->level.geometry.start));
    frame->canvas->space = shaken_world(stage, frame);
    painter->world(frame, scene, &stage->memory);
    sound_scene(stage, frame, scene);
    canvas_use_layout(frame->canvas);
    if (scene->has_focus)
        painter->instruments(frame, scene, &stage->memory);
}

void stage_draw(Stage *stage, const Frame *frame, const Scene *scene)
{
    stage_remember(stage, scene, lesser(frame->now - stage->drawn_at, 0.1));
    stage_show(stage, frame, scene);
}

void stage_count_down(Stage *stage, const Frame *frame, double seconds_left)
{
    const int count = (int)ceil(greater(seconds_left, 0));
    if (count > 0 && count != stage->count)
        speaker_play(frame->speaker, MOMENT_COUNTDOWN, 1);
    else if (count == 0 && stage->count > 0 && seconds_left > -0.5)
        speaker_play(frame->speaker, MOMENT_GO, 1);
    stage->count = count;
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
