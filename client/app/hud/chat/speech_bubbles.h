/* Speech bubbles: what players have just said, over their heads. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"
#include "protocol/codec/lobby_messages.h"

enum { BUBBLES_MAX = 8, BUBBLE_TEXT_SIZE = 84 };

typedef struct {
    char name[NAME_SIZE];
    char text[BUBBLE_TEXT_SIZE];
    double until;
} SpeechBubble;

/* All zero has none. A player has at most one, and past the limit the one nearest its end goes. */
typedef struct {
    SpeechBubble items[BUBBLES_MAX];
} SpeechBubbles;

/* Only a player's line makes a bubble. A long one is cut short, since the chat has all of it. */
void speech_bubbles_hear(SpeechBubbles *bubbles, const ChatLine *line, double now);
void speech_bubbles_emote(SpeechBubbles *bubbles, const char *name, Emote emote, double now);
/* In the layout space. `world` is the camera's. Call it after the panels, of which it keeps clear.
 * A bubble is left out if its speaker is out of view, or there is no room near them. */
void speech_bubbles_draw(const SpeechBubbles *bubbles, const Frame *frame, Transform world,
                         const Scene *scene);
