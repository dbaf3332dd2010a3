/* A gamepad's buttons and sticks as actions. Of several pads, the one last touched counts. */
#pragma once

#include "client/view/input/action.h"
#include "client/view/input/key.h"
#include "shared/sim/vec.h"

/* Whose names its buttons bear. */
typedef enum { PAD_NONE, PAD_XBOX, PAD_PLAYSTATION, PAD_NINTENDO } PadStyle;

/* SDL's buttons, then each axis pushed its negative way and its positive way. */
enum { PAD_SWITCHES = SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_MAX };

/* All zero is at rest. */
typedef struct {
    SDL_JoystickID id;
    int16_t axes[SDL_CONTROLLER_AXIS_MAX];
    bool down[PAD_SWITCHES];
    Action meant[PAD_SWITCHES]; /* when it went down: Back gives some a second meaning */
} Pad;

/* Opens a pad that has been plugged in, and closes one that has gone. */
void pad_plug(const SDL_Event *event);
/* The style of the pad if the event is a press or a push on one, as drift is not. Else PAD_NONE. */
PadStyle pad_touched(const SDL_Event *event);

/* Returns the action of the button that the event presses, or of the way that it flicks a stick. */
Action pad_event(Pad *pad, const SDL_Event *event);
/* Sticks hold nothing: read them with pad_drive and pad_aim. */
bool pad_holds(const Pad *pad, Action action);

/* The left stick, -1..1 with y up. Each axis has its own dead zone, so that steering does not reel.
 */
Vec2 pad_drive(const Pad *pad);
/* The right stick, with y up. Zero within a round dead zone, which bends no direction. */
Vec2 pad_aim(const Pad *pad);

Label pad_label(PadStyle style, Action action);
const char *pad_button_name(PadStyle style, int button);
