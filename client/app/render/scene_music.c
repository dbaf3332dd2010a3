#include "client/app/render/scene_music.h"

#include "shared/course/builtin/catalogue.h"

static const double pause_seconds = 0.4;
static const double fast_share = 0.4;          /* of the speed cap */
static const double last_stretch_share = 0.25; /* of the way from the start to the finish */

static bool is_on_last_stretch(const Scene *scene)
{
    const Geometry *geometry = &scene->course->level.geometry;
    if (geometry->checkpoint_count > 0)
        return scene->focus.progress.stage >= geometry->checkpoint_count;
    const Vec2 finish = bounds_centre(geometry->gates[0]);
    return vec_length(vec_sub(finish, scene_racer(scene)->body.pos)) <
           last_stretch_share * vec_length(vec_sub(finish, geometry->start));
}

static Mood race_mood(const Scene *scene)
{
    if (is_on_last_stretch(scene))
        return MOOD_LAST_STRETCH;
    const double speed = vec_length(scene_racer(scene)->body.vel);
    return speed > fast_share * scene->course->level.tuning.speed_cap ? MOOD_FAST : MOOD_RACING;
}

MusicCue scene_music_cue(SceneMusic *music, const Scene *scene, double now)
{
    const Look *look = catalogue_look(scene->course);
    MusicCue cue = {.piece = (int)(look ? look->place : PLACE_HARBOUR),
                    .mood = MOOD_RESTING,
                    .calm = kit_game(scene->course->level.kit) == GAME_CRANE};
    if (!scene->has_focus)
        return cue;
    const Progress *progress = &scene->focus.progress;
    if (progress->time_ms != music->time_ms)
        *music = (SceneMusic){progress->time_ms, now + pause_seconds};
    if (progress->finished)
        cue.mood = MOOD_FINISHED;
    else if (now < music->running_until)
        cue.mood = cue.calm ? MOOD_RACING : race_mood(scene);
    return cue;
}
