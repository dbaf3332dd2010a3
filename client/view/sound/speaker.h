/* The audio device, playing a Synth. Every function accepts NULL, which is silence. */
#pragma once

#include "client/view/sound/synth.h"

typedef struct Speaker Speaker;

/* NULL where there is no audio driver, which is no error. */
Speaker *speaker_create(void);
void speaker_destroy(Speaker *speaker);

/* Call it every frame. It finds a device again after one was lost, or when one is plugged in. */
void speaker_update(Speaker *speaker, double now);

/* 0..100. It starts at 0. */
void speaker_set_volume(Speaker *speaker, int percent);
void speaker_play(Speaker *speaker, MomentKind kind, double strength);
/* As synth_sustain. */
void speaker_sustain(Speaker *speaker, Ambience ambience);
/* Ticks whenever `selection`, any number that stands for a menu's state, differs from the last. */
void speaker_track_menu(Speaker *speaker, uint64_t selection);
