/* Choosing an emote. The keys 1 to 4 do so at any time, unless they have been given another
 * meaning. The picker shows them, and offers them to a pad's four directions, a click and a tap. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/input/action.h"
#include "protocol/codec/room_messages.h"

#include <SDL_events.h>

/* All zero is closed. */
typedef struct {
    double open_until;
    Bounds box;   /* as last drawn, in layout units */
    double scale; /* pixels per layout unit */
} EmotePicker;

/* Returns the emote that the event chooses, if any. `action` is the event's, and becomes
 * ACTION_NONE if the picker has used the event. */
Emote emote_picker_event(EmotePicker *picker, const SDL_Event *event, Action *action, double now);
/* Draws the picker if it is open. Otherwise, if `offered`, it shows the button or key that opens
 * it. Call it after the other panels, of which it keeps clear. */
void emote_picker_draw(EmotePicker *picker, const Frame *frame, const PlayerInfo *own,
                       bool offered);
