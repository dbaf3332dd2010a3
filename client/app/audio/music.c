#include "client/app/audio/music.h"

#include <string.h>

/* The gain of each layer. At 0 it does not play. */
typedef struct {
    double pad, bass, arpeggio, melody, descant, drums, ticks, roll;
} Layers;

static const Layers arrangements[MOOD_COUNT] = {
    [MOOD_RESTING] = {.pad = 0.8, .arpeggio = 0.6},
    [MOOD_COUNTDOWN] = {.pad = 0.9, .bass = 0.8, .ticks = 0.8, .roll = 1},
    [MOOD_RACING] = {.pad = 0.8, .bass = 0.9, .melody = 0.9, .drums = 0.7},
    [MOOD_FAST] = {.pad = 0.8, .bass = 1, .arpeggio = 1, .melody = 1, .drums = 1, .ticks = 1},
    [MOOD_LAST_STRETCH] = {1, 1.1, 1.1, 1.1, .descant = 1, .drums = 1.2, .ticks = 1.3},
    [MOOD_FINISHED] = {.pad = 1.1, .bass = 1, .arpeggio = 0.8, .melody = 1.1, .descant = 1},
    [MOOD_MENU] =
        {.pad = 0.9, .bass = 0.8, .arpeggio = 0.7, .melody = 1, .drums = 0.6, .ticks = 0.7},
};
static const Layers calm_arrangement = {.pad = 0.9, .bass = 0.6, .arpeggio = 0.4, .melody = 0.8};

/* The fade's time constant is 80 ms. */
static const float gain_rate = 1 / (0.08F * SYNTH_HZ), inaudible = 1e-4F;
enum { FAST_BEATS_MIN = 8, BASS_LOWEST = 35, PAD_LOWEST = 54, ARPEGGIO_LOWEST = 52 };

void music_cue(Music *music, MusicCue cue)
{
    music->wanted = cue;
    music->held = SYNTH_HZ;
}

static const MusicPiece *piece_of(const Music *music)
{
    return &music_pieces[music->playing.piece];
}

static const ScoreSection *section_of(const Music *music)
{
    const MusicPiece *piece = piece_of(music);
    return music->ending
               ? &piece->ending
               : &piece->sections[piece->form[music->turn % (int)strlen(piece->form)] - 'A'];
}

static int step_samples(const Music *music)
{
    return score_step_samples(piece_of(music)) * (music->playing.calm ? 3 : 2) / 2;
}

static Layers layers_of(const Music *music)
{
    const Mood mood = music->ending ? MOOD_FINISHED : music->playing.mood;
    return music->playing.calm && mood != MOOD_RESTING ? calm_arrangement : arrangements[mood];
}

/* No two strokes are quite as hard. */
static void play(Music *music, Instrument instrument, int key, double gain, int steps)
{
    if (gain == 0 || steps == 0 || music->voice_count == VOICES_MAX)
        return;
    const double stroke = gain * piece_of(music)->gain * random_between(&music->random, 0.9, 1.1);
    const int held = steps * step_samples(music) - step_samples(music) / 4;
    music->voices[music->voice_count++] =
        voice_start(instrument, key, stroke, held, (uint32_t)random_next(&music->random));
}

/* Moves a note by octaves, into the octave from `lowest` up. */
static int fold(int key, int lowest)
{
    return lowest + (key + 120 - lowest) % 12;
}

static void play_part(Music *music, ScorePart part, int root, int lowest, double gain)
{
    const MusicPiece *piece = piece_of(music);
    const WrittenNote note = score_read(&part.line[music->step]);
    const int root_key = score_key(piece, root);
    const int key = score_key(piece, root + note.degree) - root_key + fold(root_key, lowest);
    play(music, part.instrument, key, gain, note.steps);
}

static void play_drum(Music *music, ScorePart part, double gain)
{
    const char stroke = part.line[music->step];
    if (stroke != '.')
        play(music, part.instrument, 0, stroke == 'X' ? gain : 0.55 * gain, 2);
}

static void play_melody(Music *music, Layers layers)
{
    const MusicPiece *piece = piece_of(music);
    const WrittenNote note =
        score_read(score_melody(piece, section_of(music), music->bar) + music->step / 2);
    const int key = score_key(piece, note.degree);
    /* The leads swap each time round, so the piece repeats only after two. */
    const int lead = (music->turn + music->turn / (int)strlen(piece->form)) % 2;
    play(music, music->playing.calm ? piece->soft_lead : piece->leads[lead], key,
         0.075 * layers.melody, 2 * note.steps);
    play(music, piece->soft_lead, key + 12, 0.035 * layers.descant, 2 * note.steps);
}

static void play_percussion(Music *music, Layers layers, bool last_bar)
{
    const MusicPiece *piece = piece_of(music);
    const double along = (double)music->step / score_bar_steps(piece);
    play_drum(music, piece->low_drum, 0.075 * layers.drums);
    play_drum(music, piece->ticks, 0.06 * layers.ticks);
    /* A roll builds through the countdown, and leads from each section into the next. */
    const double roll = last_bar && along >= 0.75 ? layers.drums + layers.roll : layers.roll;
    if (roll > 0)
        play(music, piece->high_drum.instrument, 0, roll * lerp(0.01, 0.04, along), 2);
    else
        play_drum(music, piece->high_drum, 0.06 * layers.drums);
    if (music->bar == 0 && music->step == 0)
        play(music, INSTRUMENT_CYMBAL, 0, 0.04 * (layers.drums + layers.descant / 2), 2);
}

static void play_step(Music *music)
{
    const MusicPiece *piece = piece_of(music);
    const Layers layers = layers_of(music);
    const char *chord = &section_of(music)->chords[music->bar];
    const int root = score_read(chord).degree;
    /* Folding the chord into one octave keeps each of its notes near the last chord's. */
    for (int third = 0; third < 3 && music->step == 0; third++)
        play(music, piece->pad, fold(score_key(piece, root + 2 * third), PAD_LOWEST),
             0.022 * layers.pad, score_bar_steps(piece));
    if (!music->playing.calm && !music->ending)
        play_part(music, piece->bass, root, BASS_LOWEST, 0.08 * layers.bass);
    else if (music->step == 0)
        play(music, INSTRUMENT_DOUBLE_BASS, fold(score_key(piece, root), BASS_LOWEST),
             0.08 * layers.bass, score_bar_steps(piece));
    if (music->step % 2 == 0 || !music->playing.calm)
        play_part(music, piece->arpeggio, root, ARPEGGIO_LOWEST, 0.034 * layers.arpeggio);
    if (music->step % 2 == 0)
        play_melody(music, layers);
    play_percussion(music, layers, chord[1] == '\0');
}

static void start_section(Music *music, int turn, bool ending)
{
    for (int i = 0; i < music->voice_count; i++)
        music->voices[i].held = 0;
    music->turn = turn;
    music->ending = ending;
    music->bar = music->step = 0;
}

static bool is_under_way(Mood mood)
{
    return mood == MOOD_RACING || mood == MOOD_FAST || mood == MOOD_LAST_STRETCH;
}

static void take_cue(Music *music)
{
    const MusicCue last = music->playing;
    MusicCue next = music->wanted;
    /* Speed comes and goes with each swing, and the music must not flutter with it. */
    if (next.mood == MOOD_FAST) {
        music->fast_beats = FAST_BEATS_MIN;
    } else if (next.mood == MOOD_RACING && music->fast_beats > 0) {
        music->fast_beats--;
        next.mood = MOOD_FAST;
    } else {
        music->fast_beats = 0;
    }
    music->playing = next;
    if (!music->started || next.piece != last.piece || next.calm != last.calm)
        start_section(music, 0, false);
    else if (next.mood == MOOD_FINISHED && is_under_way(last.mood))
        start_section(music, music->turn, true);
    else if (last.mood == MOOD_COUNTDOWN && is_under_way(next.mood))
        start_section(music, music->turn + 1, false);
    music->started = true;
}

static void advance(Music *music)
{
    if (!music->started || music->step % piece_of(music)->steps_per_beat == 0)
        take_cue(music);
    play_step(music);
    music->until_step = step_samples(music);
    if (++music->step < score_bar_steps(piece_of(music)))
        return;
    music->step = 0;
    if (section_of(music)->chords[++music->bar] == '\0')
        start_section(music, music->turn + 1, false);
}

/* Adds the echo, removes any constant offset that the modulation made, and sets the volume. */
static void finish_mix(Music *music, float *samples, size_t count, float gain)
{
    const float share = (float)piece_of(music)->echo;
    for (size_t i = 0; i < count; i++) {
        const uint32_t at = music->echo_at++;
        const float reflected = 0.5F * music->echo[(at - 17749) % MUSIC_ECHO_SAMPLES] -
                                0.4F * music->echo[(at - 7573) % MUSIC_ECHO_SAMPLES] +
                                0.4F * music->echo[(at - 27103) % MUSIC_ECHO_SAMPLES];
        music->echo_tail += 0.3F * (reflected - music->echo_tail);
        music->echo_share += gain_rate * (share - music->echo_share);
        music->gain += gain_rate * (gain - music->gain);
        music->offset += 0.003F * (samples[i] - music->offset);
        const float wet = samples[i] - music->offset + music->echo_share * music->echo_tail;
        music->echo[at % MUSIC_ECHO_SAMPLES] = wet;
        samples[i] = music->gain * wet;
    }
}

bool music_render(Music *music, float *samples, size_t count)
{
    memset(samples, 0, count * sizeof *samples);
    const float gain = music->held > 0 ? (float)(music->volume * music->volume) : 0;
    music->held = music->held > (int)count ? music->held - (int)count : 0;
    if (gain == 0 && music->gain < inaudible)
        return false;
    for (size_t done = 0; done < count;) {
        if (music->until_step == 0)
            advance(music);
        const size_t span =
            count - done < (size_t)music->until_step ? count - done : (size_t)music->until_step;
        for (int i = music->voice_count - 1; i >= 0; i--)
            if (!voice_mix(&music->voices[i], &samples[done], span))
                music->voices[i] = music->voices[--music->voice_count];
        finish_mix(music, &samples[done], span, gain);
        music->until_step -= (int)span;
        done += span;
    }
    return true;
}
