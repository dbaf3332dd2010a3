/* Plays the score, arranged to follow the race. A change takes effect on the next beat, and only
 * decides which notes start, so nothing is ever cut off. */
#pragma once

#include "client/app/audio/score.h"
#include "shared/sim/random.h"

typedef enum {
    MOOD_RESTING, /* the warm-up, or a pause */
    MOOD_COUNTDOWN,
    MOOD_RACING,
    MOOD_FAST,
    MOOD_LAST_STRETCH,
    MOOD_FINISHED,
    MOOD_MENU,
    MOOD_COUNT,
} Mood;

typedef struct {
    int piece;
    Mood mood;
    bool calm; /* the crane's arrangement: slower, and without drums */
} MusicCue;

enum { VOICES_MAX = 48, MUSIC_ECHO_SAMPLES = 1 << 15 };

/* All zero is silent, with its volume at 0. */
typedef struct {
    double volume; /* 0..1 */
    MusicCue wanted, playing;
    int held;   /* samples until `wanted` expires */
    float gain; /* follows the volume smoothly */
    bool started;
    bool ending;    /* the piece's ending replaces the section */
    int turn;       /* sections played of this piece */
    int bar, step;  /* the next to be played */
    int until_step; /* samples */
    int fast_beats; /* until MOOD_FAST may end */
    Voice voices[VOICES_MAX];
    int voice_count;
    Random random;
    float echo[MUSIC_ECHO_SAMPLES], echo_tail, echo_share, offset;
    uint32_t echo_at;
} Music;

/* The music fades unless this is called every frame, so a hidden window is quiet. */
void music_cue(Music *music, MusicCue cue);
/* Writes the next `count` mono samples. Returns false if they are silence. */
bool music_render(Music *music, float *samples, size_t count);
