/* Chooses the music for a scene. */
#pragma once

#include "client/app/audio/music.h"
#include "client/game/scene.h"

/* May start as zero. */
typedef struct {
    uint32_t time_ms; /* the run's clock when last seen */
    double running_until;
} SceneMusic;

/* Call it every frame. A run whose clock stands still is paused, or has not started. */
MusicCue scene_music_cue(SceneMusic *music, const Scene *scene, double now);
