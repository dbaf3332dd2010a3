/* Gamepad input: maps buttons and sticks to actions. With several pads, the last one used
 * counts. */
#pragma once

#include "client/app/input/action.h"
#include "client/app/input/key.h"
#include "shared/sim/vec.h"

/* Which maker's button names to show. */
typedef enum { PAD_NONE, PAD_XBOX, PAD_PLAYSTATION, PAD_NINTENDO } GamepadStyle;

/* SDL's buttons, then each axis pushed its negative way and its positive way. */
enum { PAD_SWITCHES = SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_MAX };

/* A switch, pressed alone or while Back is held. */
typedef struct {
    int index; /* NO_SWITCH for none */
    bool shifted;
} PadButton;

enum { NO_SWITCH = -1 };

/* Which button has which action. All zero is the default layout. */
typedef struct {
    struct {
        bool rebound;
        Action action;
    } buttons[PAD_SWITCHES][2]; /* plain, then shifted */
} PadMap;

/* All zero is at rest. */
typedef struct {
    SDL_JoystickID id;
    int16_t axes[SDL_CONTROLLER_AXIS_MAX];
    bool down[PAD_SWITCHES];
    Action held_actions[PAD_SWITCHES]; /* as of the press: holding Back changes some actions */
} Gamepad;

/* Opens a pad that has been plugged in, and closes one that has gone. */
void gamepad_plug(const SDL_Event *event);
GamepadStyle gamepad_style(SDL_GameController *pad);
/* The pad's style if the event is a real press or push, and PAD_NONE for drift or other events. */
GamepadStyle gamepad_touched(const SDL_Event *event);

/* Returns the action of the button that the event presses, or of the way that it flicks a stick. */
Action gamepad_event(Gamepad *pad, const PadMap *map, const SDL_Event *event);
/* Like gamepad_event, but returns the button itself. */
PadButton gamepad_press(Gamepad *pad, const SDL_Event *event);
/* Covers buttons and triggers only: read the sticks with gamepad_drive and gamepad_aim. */
bool gamepad_holds(const Gamepad *pad, Action action);

/* The left stick, -1..1 with y up. Each axis has its own dead zone, so that steering does not reel.
 */
Vec2 gamepad_drive(const Gamepad *pad);
/* The right stick, with y up. Its dead zone is round, so that it does not distort the direction. */
Vec2 gamepad_aim(const Gamepad *pad);

Action gamepad_action(const PadMap *map, PadButton button);
/* The sticks, Back, Start and the maker's own button cannot be rebound. */
bool gamepad_is_reserved(PadButton button);
/* ACTION_NONE frees the button. */
void gamepad_bind(PadMap *map, PadButton button, Action action);
/* Lists the action's buttons and stick directions, plain ones first. Returns how many. */
int gamepad_buttons(const PadMap *map, Action action, PadButton buttons[2 * PAD_SWITCHES]);

Label gamepad_label(const PadMap *map, GamepadStyle style, Action action);
Label gamepad_button_label(GamepadStyle style, PadButton button);
const char *gamepad_button_name(GamepadStyle style, int button);
