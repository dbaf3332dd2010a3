/* The pieces of music, written out.
 *
 * A line of notes has one character a step. 1 to 7 are degrees of the scale, and a to g are the
 * same an octave up; `-` holds the note and `.` rests. A melody counts from the tonic, in eighth
 * notes, with a space between bars. The other lines are one bar of sixteenth notes, and count from
 * the root of the bar's chord. For drums, `X` is a hard stroke and `x` a soft one. */
#pragma once

#include "client/app/audio/instrument.h"
#include "shared/course/look.h"

/* Each place's piece has that place's number. */
enum { MUSIC_PIECE_MENU = PLACE_COUNT, MUSIC_PIECE_COUNT };
enum { SCORE_SECTIONS = 3, SCALE_DEGREES = 7 };

/* The value is the degree of the major scale that the mode starts on. */
typedef enum { SCALE_MAJOR = 0, SCALE_DORIAN = 1, SCALE_LYDIAN = 3, SCALE_MINOR = 5 } ScaleMode;

typedef struct {
    const char *chords; /* the root of each bar's triad */
    const char *melody;
} ScoreSection;

typedef struct {
    Instrument instrument;
    const char *line;
} ScorePart;

typedef struct {
    const char *name;
    int tonic; /* a MIDI note number, in the melody's octave */
    ScaleMode mode;
    int beats_per_minute, beats_per_bar, steps_per_beat;
    double gain;
    double echo;      /* the share that returns */
    const char *form; /* the order of the sections, A to C */
    ScoreSection sections[SCORE_SECTIONS], ending;
    Instrument pad, leads[2]; /* the leads take turns, a section each */
    Instrument soft_lead;     /* for the calm arrangement and the descant */
    ScorePart bass, arpeggio, low_drum, high_drum, ticks;
} MusicPiece;

extern const MusicPiece music_pieces[MUSIC_PIECE_COUNT];

typedef struct {
    int degree; /* 0 is the tonic, or the chord's root */
    int steps;  /* 0 if no note starts here */
} WrittenNote;

/* The note that starts at this character of a line. */
WrittenNote score_read(const char *at);
/* The MIDI note number of a degree, which may be in any octave. */
int score_key(const MusicPiece *piece, int degree);

static inline int score_bar_steps(const MusicPiece *piece)
{
    return piece->beats_per_bar * piece->steps_per_beat;
}

static inline int score_step_samples(const MusicPiece *piece)
{
    return 60 * SYNTH_HZ / (piece->beats_per_minute * piece->steps_per_beat);
}

/* The melody of one bar. */
static inline const char *score_melody(const MusicPiece *piece, const ScoreSection *section,
                                       int bar)
{
    return &section->melody[(size_t)bar * (size_t)(score_bar_steps(piece) / 2 + 1)];
}
