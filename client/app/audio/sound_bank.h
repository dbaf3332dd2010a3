/* What each moment sounds like. Pitched sounds keep to D major's pentatonic scale, so that those
 * which overlap agree. */
#pragma once

#include "client/game/game_events.h"

typedef enum {
    TIMBRE_THUD,  /* a pure tone */
    TIMBRE_PLUCK, /* a string or a wooden bar */
    TIMBRE_METAL, /* overtones that are no harmonics */
    TIMBRE_HORN,  /* swells, and holds its overtones */
    TIMBRE_HISS,  /* noise around the pitch */
    TIMBRE_GUST,  /* the same, swelling */
} Timbre;

typedef struct {
    Timbre timbre;
    double gain;    /* 0 ends a recipe */
    double seconds; /* until it has died away */
    double hertz;
    double glide; /* octaves that the pitch moves in that time */
    double delay;
} Note;

enum { SOUND_NOTES_MAX = 8 };

typedef struct {
    Note notes[SOUND_NOTES_MAX];
    bool varies; /* in pitch, from one time to the next: it is heard too often to be the same */
} SoundDef;

extern const SoundDef sound_bank[GAME_EVENT_COUNT];
