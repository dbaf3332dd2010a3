/* The audio device, playing a Synth. Every function accepts NULL, which is silence. */
#pragma once

#include "client/app/audio/synth.h"

typedef struct AudioDevice AudioDevice;

/* NULL where there is no audio driver, which is no error. */
AudioDevice *audio_device_create(void);
void audio_device_destroy(AudioDevice *audio);

/* Call it every frame. It finds a device again after one was lost, or when one is plugged in. */
void audio_device_update(AudioDevice *audio, double now);

/* 0..100. It starts at 0. */
void audio_device_set_volume(AudioDevice *audio, int percent);
void audio_device_play(AudioDevice *audio, GameEventKind kind, double strength);
/* As synth_sustain. */
void audio_device_sustain(AudioDevice *audio, Ambience ambience);
/* Ticks whenever `selection`, any number that stands for a menu's state, differs from the last. */
void audio_device_track_menu(AudioDevice *audio, uint64_t selection);
