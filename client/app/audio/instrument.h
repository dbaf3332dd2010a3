/* The music's instruments. Each is one sine wave that bends the phase of another (FM synthesis),
 * with some noise. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SYNTH_HZ = 48000 };

typedef enum {
    INSTRUMENT_STRINGS,
    INSTRUMENT_GLASS,
    INSTRUMENT_ACCORDION,
    INSTRUMENT_FLUTE,
    INSTRUMENT_BRASS,
    INSTRUMENT_PIANO,
    INSTRUMENT_HARP,
    INSTRUMENT_BANJO,
    INSTRUMENT_MARIMBA,
    INSTRUMENT_BELL,
    INSTRUMENT_PULSE,
    INSTRUMENT_DOUBLE_BASS,
    INSTRUMENT_SYNTH_BASS,
    INSTRUMENT_KICK,
    INSTRUMENT_TOM,
    INSTRUMENT_SNARE,
    INSTRUMENT_WOODBLOCK,
    INSTRUMENT_ANVIL,
    INSTRUMENT_HI_HAT,
    INSTRUMENT_SHAKER,
    INSTRUMENT_DRIP,
    INSTRUMENT_CYMBAL,
    INSTRUMENT_COUNT,
} Instrument;

/* A note that is sounding. Each rate is the share of the way that is covered in one sample. */
typedef struct {
    uint32_t phase, modulator_phase, vibrato_phase, noise_state;
    float step, ratio, vibrato; /* `step` is in cycles per sample */
    float bend, bend_rate;
    float brightness, final_brightness, brightness_rate;
    float tone, noise, hiss, rumble;
    float gate, attack_rate, release_rate;
    float level, decay_rate;
    int held; /* samples until its release; set it to 0 to release the note now */
} Voice;

/* `key` is a MIDI note number, which drums ignore. `seed` starts the noise. */
Voice voice_start(Instrument instrument, int key, double gain, int held, uint32_t seed);
/* Adds to `samples`. Returns false once the note has died away. */
bool voice_mix(Voice *voice, float *samples, size_t count);
