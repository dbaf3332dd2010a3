/* The sound of each game event, as notes for the synthesizer. Pitched sounds use the D major
 * pentatonic scale, so that they harmonise when they overlap. */
#pragma once

#include "client/game/game_events.h"

typedef enum {
    TIMBRE_THUD,  /* a pure tone */
    TIMBRE_PLUCK, /* a string or a wooden bar */
    TIMBRE_METAL, /* inharmonic overtones */
    TIMBRE_HORN,  /* swells, and holds its overtones */
    TIMBRE_HISS,  /* noise around the pitch */
    TIMBRE_GUST,  /* noise that swells */
} Timbre;

typedef struct {
    Timbre timbre;
    double gain;    /* 0 ends the list of notes */
    double seconds; /* until it has died away */
    double hertz;
    double glide; /* octaves that the pitch moves in that time */
    double delay;
} Note;

enum { SOUND_NOTES_MAX = 8 };

typedef struct {
    Note notes[SOUND_NOTES_MAX];
    bool varies; /* in pitch, at random, since it is heard often */
} SoundDef;

extern const SoundDef sound_bank[GAME_EVENT_COUNT];
