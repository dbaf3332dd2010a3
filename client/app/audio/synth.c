#include "client/app/audio/synth.h"

static const double sample_seconds = 1.0 / SYNTH_HZ;
static const double inaudible = 1e-4;

void synth_play(Synth *synth, GameEventKind kind, double strength)
{
    const SoundDef *sound = &sound_bank[kind];
    const double pitch = sound->varies ? random_between(&synth->random, 0.94, 1.06) : 1;
    for (int i = 0; i < SOUND_NOTES_MAX && synth->tone_count < TONES_MAX; i++) {
        Note note = sound->notes[i];
        if (note.gain == 0)
            return;
        note.gain *= lerp(0.3, 1, strength);
        note.hertz *= pitch;
        synth->tones[synth->tone_count++] = (Tone){.note = note, .age = -note.delay};
    }
}

void synth_sustain(Synth *synth, Ambience ambience)
{
    synth->wanted = ambience;
    synth->held = 0.2;
}

static double hiss(Resonator *resonator, Random *random, double hertz)
{
    const double rate = 2 * PI * hertz * sample_seconds;
    const double damping = 0.7;
    resonator->low += rate * resonator->band;
    resonator->band +=
        rate * (random_between(random, -1, 1) - resonator->low - damping * resonator->band);
    return resonator->band;
}

/* The amplitude envelope: it starts without a click and ends at zero. `left` runs from 1 to 0. */
static double envelope(const Tone *tone, double left)
{
    if (tone->note.timbre == TIMBRE_HORN)
        return min_real(tone->age / 0.05, 1) * min_real(left * left * 3, 1);
    const double attack = tone->note.timbre == TIMBRE_GUST ? 0.06 : 0.002;
    return min_real(tone->age / attack, 1) * left * left * left;
}

/* Overtones decay faster than the fundamental, as when something is struck. */
static double waveform(Timbre timbre, double phase, double left)
{
    const double bright = left * left;
    if (timbre == TIMBRE_PLUCK)
        return sin(phase) + bright * (0.35 * sin(2 * phase) + 0.2 * bright * sin(4 * phase));
    if (timbre == TIMBRE_METAL)
        return 0.6 * sin(phase) + 0.5 * left * sin(2.76 * phase) + 0.35 * bright * sin(5.4 * phase);
    if (timbre == TIMBRE_HORN)
        return sin(phase + 1.4 * sin(phase));
    return sin(phase);
}

static double tone_next(Tone *tone, Random *random)
{
    const Note *note = &tone->note;
    tone->age += sample_seconds;
    const double share = tone->age / note->seconds;
    if (share <= 0 || share >= 1)
        return 0;
    const double hertz = note->hertz * exp2(note->glide * share);
    tone->phase += 2 * PI * hertz * sample_seconds;
    const bool noisy = note->timbre == TIMBRE_HISS || note->timbre == TIMBRE_GUST;
    return note->gain * envelope(tone, 1 - share) *
           (noisy ? 1.6 * hiss(&tone->resonator, random, hertz)
                  : waveform(note->timbre, tone->phase, 1 - share));
}

/* A motor's hum, which gets louder and higher with speed. */
static double motor(double *phase, double speed, double idle_hertz)
{
    *phase = fmod(*phase + 2 * PI * idle_hertz * (1 + speed) * sample_seconds, 2 * PI);
    return 0.06 * speed * (sin(*phase + 1.2 * sin(2 * *phase)) + 0.15 * sin(7 * *phase));
}

static double ambience_next(Synth *synth)
{
    const double ease = sample_seconds / 0.08;
    Ambience *heard = &synth->heard;
    synth->held -= sample_seconds;
    const Ambience wanted = synth->held > 0 ? synth->wanted : (Ambience){0};
    *heard =
        (Ambience){lerp(heard->wind, wanted.wind, ease), lerp(heard->trolley, wanted.trolley, ease),
                   lerp(heard->hoist, wanted.hoist, ease)};
    synth->gust_phase += 2.3 * sample_seconds;
    const double pitch = 220 + 700 * heard->wind * (1 + 0.2 * sin(synth->gust_phase));
    return 0.25 * heard->wind * heard->wind * hiss(&synth->wind, &synth->random, pitch) +
           motor(&synth->trolley_phase, heard->trolley, 55) +
           motor(&synth->hoist_phase, heard->hoist, 110);
}

/* A few dull reflections, as from the walls of a dock. */
static double add_echo(Synth *synth, double dry)
{
    const uint32_t at = synth->echo_at++;
    const double reflected = synth->echo[(at - 1571) % ECHO_SAMPLES] -
                             synth->echo[(at - 2677) % ECHO_SAMPLES] +
                             synth->echo[(at - 4049) % ECHO_SAMPLES];
    synth->echo_tail = lerp(synth->echo_tail, reflected, 0.25);
    synth->echo[at % ECHO_SAMPLES] = (float)(dry + 0.22 * synth->echo_tail);
    return dry + 0.12 * synth->echo_tail;
}

static bool is_at_rest(const Synth *synth)
{
    if (synth->tone_count > 0 || synth->held > 0 ||
        synth->heard.wind + synth->heard.trolley + synth->heard.hoist > inaudible)
        return false;
    for (int i = 0; i < ECHO_SAMPLES; i++)
        if (fabsf(synth->echo[i]) > inaudible)
            return false;
    return true;
}

static double effects_next(Synth *synth)
{
    double sum = ambience_next(synth);
    for (int tone = 0; tone < synth->tone_count; tone++)
        sum += tone_next(&synth->tones[tone], &synth->random);
    return add_echo(synth, sum);
}

/* The music's gain, which falls to a half under the loudest effects. */
static double duck(Synth *synth, double effects)
{
    const double faded = synth->effects_peak * (1 - sample_seconds / 0.25);
    synth->effects_peak = clamp(max_real(fabs(effects), faded), inaudible, 0.5);
    synth->ducking = lerp(synth->ducking, synth->effects_peak, sample_seconds / 0.01);
    return 1 - synth->ducking;
}

void synth_render(Synth *synth, float *samples, size_t count)
{
    const bool has_music = music_render(&synth->music, samples, count);
    const bool has_effects = !is_at_rest(synth);
    if (!has_music && !has_effects)
        return;
    /* Squaring the volume is closer to perceived loudness than a linear gain. */
    const double gain = synth->volume * synth->volume;
    for (size_t i = 0; i < count; i++) {
        const double effects = has_effects ? effects_next(synth) : 0;
        samples[i] = (float)(gain * tanh(effects + duck(synth, effects) * samples[i]));
    }
    for (int i = synth->tone_count - 1; i >= 0; i--)
        if (synth->tones[i].age >= synth->tones[i].note.seconds)
            synth->tones[i] = synth->tones[--synth->tone_count];
}
