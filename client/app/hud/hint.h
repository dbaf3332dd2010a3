/* The course's advice for this moment, with the player's own keys in it. */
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

/* Reads the piece that `hint` begins with, and returns the rest. Braces round anything but an
 * action's name are ordinary text. */
const char *hint_piece(const char *hint, HintPiece *piece);

/* "" if there is none, as for a run that is finished or is somebody else's. */
const char *hint_for(const Scene *scene);

/* Along the bottom of the window, where it hides no anchor. In the layout space. */
void hint_draw(const Frame *frame, const char *hint);
