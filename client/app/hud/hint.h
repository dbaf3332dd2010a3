/* Tutorial hints: the course's advice for where the player is, shown with the player's own keys. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/input/controls.h"
#include "client/game/scene.h"

/* A word of a hint, or a key. */
typedef struct {
    char text[HINT_TEXT_SIZE];
    Action key;  /* ACTION_NONE for a word */
    bool spaced; /* a space follows it */
} HintPiece;

/* Parses the first piece of `hint`, and returns the rest. Braces round anything but an action's
 * name are ordinary text. */
const char *hint_piece(const char *hint, HintPiece *piece);

/* The hint to show now. It is "" if there is none, or the run is finished or somebody else's. */
const char *hint_for(const Scene *scene);

/* Draws at the bottom of `foot`, where it hides no anchor. Returns what is left of `foot`. */
Bounds hint_draw(const Frame *frame, Bounds foot, const char *hint, bool team);
