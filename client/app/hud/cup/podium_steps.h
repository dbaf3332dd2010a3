/* The steps of a podium, with the characters who stand on them. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/emotes.h"
#include "client/net/session.h"

/* `rows` are in the order of their places. The winner is in the middle, and the rest go to the left
 * and the right by turns. Each shows their emote, if they have one. */
void podium_steps_draw(const Frame *frame, const Session *session, const Emotes *emotes,
                       const Standing *rows, int count, Bounds box);
