/* The synthesizer: turns game events and motion into samples, and mixes them with the music.
 * audio_device.h plays them. */
#pragma once

#include "client/app/audio/music.h"
#include "client/app/audio/sound_bank.h"
#include "shared/sim/random.h"

enum { TONES_MAX = 32, ECHO_SAMPLES = 4096 };

/* The levels of the looping sounds, each 0..1. */
typedef struct {
    double wind, trolley, hoist;
} Ambience;

/* A band-pass filter's state. */
typedef struct {
    double low, band;
} Resonator;

/* A note that is sounding. */
typedef struct {
    Note note;
    double age; /* negative until its delay is over */
    double phase;
    Resonator resonator;
} Tone;

/* All zero is silent, with its volume at 0. */
typedef struct {
    double volume; /* 0..1, of everything */
    Tone tones[TONES_MAX];
    int tone_count;
    Ambience wanted, heard;
    double held; /* seconds until `wanted` expires */
    double trolley_phase, hoist_phase, gust_phase;
    Resonator wind;
    Random random;
    float echo[ECHO_SAMPLES];
    uint32_t echo_at;
    double echo_tail;
    Music music;
    double effects_peak, ducking; /* the music gives way to loud effects */
} Synth;

/* `strength` is 0..1. Notes beyond TONES_MAX are dropped. */
void synth_play(Synth *synth, GameEventKind kind, double strength);
/* Sets the looping sounds. They fade unless this is called every frame, so a paused game or a
 * hidden window is quiet. */
void synth_sustain(Synth *synth, Ambience ambience);

/* Writes the next `count` mono samples, each within -1..1. */
void synth_render(Synth *synth, float *samples, size_t count);
