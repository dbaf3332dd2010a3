/* Audio output: plays a Synth on SDL's default device. Every function accepts NULL, and then does
 * nothing. */
#pragma once

#include "client/app/audio/synth.h"

typedef struct AudioDevice AudioDevice;

/* Returns NULL if there is no audio driver. That is not an error: the game runs silently. */
AudioDevice *audio_device_create(void);
void audio_device_destroy(AudioDevice *audio);

/* Call it every frame. It passes on the last frame's choice of music, and reopens the device after
 * one is lost or plugged in. */
void audio_device_update(AudioDevice *audio, double now);

/* Of everything, 0..100. It starts at 0. */
void audio_device_set_volume(AudioDevice *audio, int percent);
/* Of the music, within that. It starts at 0. */
void audio_device_set_music_volume(AudioDevice *audio, int percent);
/* Chooses this frame's music. A frame that chooses none has the menu's. */
void audio_device_cue_music(AudioDevice *audio, MusicCue cue);
/* Replaces the mood of the music that this frame has chosen. */
void audio_device_set_mood(AudioDevice *audio, Mood mood);
void audio_device_play(AudioDevice *audio, GameEventKind kind, double strength);
/* Keeps the looping sounds going; see synth_sustain. */
void audio_device_sustain(AudioDevice *audio, Ambience ambience);
/* Plays a click whenever `selection` changes. It can be any number that stands for a menu's
 * state. */
void audio_device_track_menu(AudioDevice *audio, uint64_t selection);
