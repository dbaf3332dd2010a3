#include "client/app/audio/instrument.h"

#include <math.h>

/* Times are time constants in seconds, and 0 means never. */
typedef struct {
    double gain;
    double attack, decay, release;
    double ratio;                                   /* of the modulator's pitch to the note's */
    double brightness, final_brightness, mellowing; /* the modulation, in cycles, and its time */
    double vibrato;                                 /* as a share of the pitch */
    double noise;                                   /* as a share of the sound */
    double hertz, bend;                             /* a drum's pitch, and how far off it starts */
} InstrumentDef;

static const InstrumentDef instruments[INSTRUMENT_COUNT] = {
    [INSTRUMENT_STRINGS] = {0.9, 0.22, 0, 0.22, 1, 0.08, 0.24, 0.5, .vibrato = 0.003},
    [INSTRUMENT_GLASS] = {0.9, 0.35, 0, 0.25, 3, 0.01, 0.07, 0.9, .vibrato = 0.001},
    [INSTRUMENT_ACCORDION] = {0.85, 0.02, 0, 0.04, 2.003, 0.2, 0.3, 0.06, .vibrato = 0.002},
    [INSTRUMENT_FLUTE] = {0.8, 0.04, 3, 0.08, 1, 0.13, 0.07, 0.1, 0.005, .noise = 0.03},
    [INSTRUMENT_BRASS] = {1, 0.012, 1.5, 0.05, 1, 0.55, 0.36, 0.15, .vibrato = 0.004},
    [INSTRUMENT_PIANO] = {1.2, 0.003, 0.8, 0.15, 1, 0.3, 0.08, .mellowing = 0.25},
    [INSTRUMENT_HARP] = {1.1, 0.002, 0.4, 0.3, 2, 0.16, 0.02, .mellowing = 0.09},
    [INSTRUMENT_BANJO] = {1.4, 0.002, 0.16, 0.1, 3, 0.36, 0.08, .mellowing = 0.06},
    [INSTRUMENT_MARIMBA] = {1.5, 0.002, 0.2, 0.25, 5, 0.16, 0, .mellowing = 0.025},
    [INSTRUMENT_BELL] = {1.1, 0.002, 0.7, 0.5, 3.5, 0.17, 0.03, .mellowing = 0.3},
    [INSTRUMENT_PULSE] = {1.1, 0.002, 0.12, 0.03, 2, 0.4, 0.1, .mellowing = 0.05},
    [INSTRUMENT_DOUBLE_BASS] = {1.1, 0.006, 0.7, 0.05, 1, 0.3, 0.15, .mellowing = 0.12},
    [INSTRUMENT_SYNTH_BASS] = {1.1, 0.003, 0.4, 0.025, 1, 0.7, 0.24, .mellowing = 0.07},
    [INSTRUMENT_KICK] = {2, 0.002, 0.08, .hertz = 52, .bend = 2},
    [INSTRUMENT_TOM] = {1.5, 0.002, 0.13, 0, 1.6, 0.15, 0, 0.04, .hertz = 73.4, .bend = 0.7},
    [INSTRUMENT_SNARE] = {1.4, 0.001, 0.055, .noise = 0.65, .hertz = 185, .bend = 0.4},
    [INSTRUMENT_WOODBLOCK] = {0.8, 0.001, 0.025, 0, 1.47, 0.2, 0, 0.01, .hertz = 740},
    [INSTRUMENT_ANVIL] = {0.9, 0.001, 0.07, 0, 2.76, 0.6, 0.2, 0.04, .noise = 0.5, .hertz = 370},
    [INSTRUMENT_HI_HAT] = {0.4, 0.001, 0.018, 0, 1.41, 0.3, 0.3, .noise = 0.8, .hertz = 5200},
    [INSTRUMENT_SHAKER] = {0.5, 0.012, 0.028, .noise = 1, .hertz = 1},
    [INSTRUMENT_DRIP] = {0.3, 0.002, 0.03, .hertz = 1760, .bend = -0.5},
    [INSTRUMENT_CYMBAL] = {0.5, 0.004, 0.45, 0, 1.41, 0.5, 0.5, .noise = 0.9, .hertz = 3100},
};

static const float cycle = 4294967296.0F; /* of a phase, which wraps by itself */
static const float inaudible = 5e-5F;
static const uint32_t vibrato_step = UINT32_MAX / SYNTH_HZ * 5;

static float rate_of(double seconds)
{
    return seconds > 0 ? (float)(1 / (seconds * SYNTH_HZ)) : 0;
}

Voice voice_start(Instrument instrument, int key, double gain, int held, uint32_t seed)
{
    const InstrumentDef *def = &instruments[instrument];
    const double hertz = def->hertz > 0 ? def->hertz : 440 * exp2((key - 69) / 12.0);
    return (Voice){.vibrato_phase = seed,
                   .noise_state = seed,
                   .step = (float)(hertz / SYNTH_HZ),
                   .ratio = (float)def->ratio,
                   .vibrato = (float)def->vibrato,
                   .bend = (float)(1 + def->bend),
                   .bend_rate = rate_of(0.022),
                   .brightness = (float)def->brightness + inaudible,
                   /* It stays above zero, near which floats are slow. */
                   .final_brightness = (float)def->final_brightness + inaudible,
                   .brightness_rate = rate_of(def->mellowing),
                   .tone = (float)(1 - def->noise),
                   .noise = (float)def->noise,
                   .attack_rate = rate_of(def->attack),
                   .release_rate = rate_of(def->release),
                   .level = (float)(gain * def->gain),
                   .decay_rate = rate_of(def->decay),
                   .held = held};
}

/* From -1 to 1 as `phase` wraps. */
static inline float ramp(uint32_t phase)
{
    return (float)(int32_t)phase * (2 / cycle);
}

/* Within 0.1% of a sine, at a fraction of the cost of sinf. */
static inline float sine(uint32_t phase)
{
    const float x = ramp(phase);
    const float parabola = 4 * x * (1 - fabsf(x));
    return parabola * (0.775F + 0.225F * fabsf(parabola));
}

/* `cycles` must be between -2 and 2. */
static inline uint32_t phase_of(float cycles)
{
    return (uint32_t)(int32_t)(cycles * (cycle / 4)) * 4;
}

/* White noise, less its lowest and highest parts. */
static inline float noise_next(Voice *voice)
{
    voice->noise_state = voice->noise_state * 1664525U + 1013904223U;
    voice->hiss += 0.6F * (ramp(voice->noise_state) - voice->hiss);
    voice->rumble += 0.2F * (voice->hiss - voice->rumble);
    return 2 * (voice->hiss - voice->rumble);
}

/* Where `value` is after `count` samples of exponential approach to `target`. */
static inline float approach(float value, float target, float rate, int count)
{
    const float time = rate * (float)count;
    return value + (target - value) * time / (1 + time / 2);
}

static inline void advance_envelopes(Voice *voice, int count)
{
    const bool held = voice->held > 0;
    voice->held -= held ? count : 0;
    voice->gate =
        approach(voice->gate, held ? 1 : 0, held ? voice->attack_rate : voice->release_rate, count);
    voice->level = approach(voice->level, 0, voice->decay_rate, count);
    voice->bend = approach(voice->bend, 1, voice->bend_rate, count);
    voice->brightness =
        approach(voice->brightness, voice->final_brightness, voice->brightness_rate, count);
    voice->vibrato_phase += vibrato_step * (uint32_t)count;
}

/* The envelopes move once a span, to save time. The gain slides in between, or it would buzz. */
static inline void mix_span(Voice *voice, float *samples, int count)
{
    float gain = voice->level * voice->gate;
    advance_envelopes(voice, count);
    const float slope = (voice->level * voice->gate - gain) / (float)count;
    const float pitch = voice->step * (voice->bend + voice->vibrato * sine(voice->vibrato_phase));
    const uint32_t step = phase_of(pitch), modulator_step = phase_of(pitch * voice->ratio);
    for (int i = 0; i < count; i++) {
        gain += slope;
        voice->phase += step;
        voice->modulator_phase += modulator_step;
        const uint32_t modulation = phase_of(voice->brightness * sine(voice->modulator_phase));
        float wave = voice->tone * sine(voice->phase + modulation);
        if (voice->noise > 0)
            wave += voice->noise * noise_next(voice);
        samples[i] += gain * wave;
    }
}

bool voice_mix(Voice *voice, float *samples, size_t count)
{
    enum { SPAN = 32 };
    Voice copy = *voice; /* a copy can stay in registers */
    for (size_t at = 0; at < count; at += SPAN)
        mix_span(&copy, &samples[at], count - at < SPAN ? (int)(count - at) : SPAN);
    *voice = copy;
    return copy.level * (copy.held > 0 ? 1 : copy.gate) > inaudible;
}
