#include "client/app/input/gamepad.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <SDL_version.h>
#include <stdlib.h>

/* The thresholds differ (hysteresis), so that a trembling axis presses only once. */
enum { TRIGGER_PULLED = 10000, STICK_FLICKED = 20000, AXIS_RELEASED = 6000 };

/* Dead zones, as fractions of a stick's travel. */
static const double steer_dead = 0.18, reel_dead = 0.3, aim_dead = 0.35, full_travel = 0.9;

enum {
    SHIFT = SDL_CONTROLLER_BUTTON_BACK,
    AXES = SDL_CONTROLLER_BUTTON_MAX,
    LEFT_X = AXES + 2 * SDL_CONTROLLER_AXIS_LEFTX,
    LEFT_Y = AXES + 2 * SDL_CONTROLLER_AXIS_LEFTY,
    RIGHT_Y = AXES + 2 * SDL_CONTROLLER_AXIS_RIGHTY,
    TRIGGERS = AXES + 2 * SDL_CONTROLLER_AXIS_TRIGGERLEFT,
};

static const struct {
    Action plain, shifted;
    const char *names[3]; /* by style; a missing name falls back on the first */
} layout[PAD_SWITCHES] = {
    [SDL_CONTROLLER_BUTTON_A] = {ACTION_JUMP, ACTION_CHAT, {"A", "✕"}},
    [SDL_CONTROLLER_BUTTON_B] = {ACTION_RESPAWN, ACTION_RESTART, {"B", "○"}},
    [SDL_CONTROLLER_BUTTON_X] = {ACTION_TIE, ACTION_COACH, {"X", "□"}},
    [SDL_CONTROLLER_BUTTON_Y] = {ACTION_READY, ACTION_NEXT_KIT, {"Y", "△"}},
    [SHIFT] = {.names = {"Back", "Share", "−"}},
    [SDL_CONTROLLER_BUTTON_START] = {ACTION_LEAVE, .names = {"Start", "Options", "+"}},
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = {ACTION_PING, .names = {"L3"}},
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = {ACTION_LEADER, ACTION_COUNT_IN, {"R3"}},
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = {ACTION_CLIMB, .names = {"LB", "L1", "L"}},
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = {ACTION_SWITCH_RUN, ACTION_DRAG, {"RB", "R1", "R"}},
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = {ACTION_BOARDS, ACTION_WORKINGS, {"▲"}},
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = {ACTION_GHOSTS, ACTION_NET_GRAPH, {"▼"}},
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = {ACTION_STEP_BACK, ACTION_EMOTE, {"◀"}},
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = {ACTION_STEP_ON, ACTION_CLASS, {"▶"}},
    [SDL_CONTROLLER_BUTTON_MISC1] = {.names = {"Misc"}},
    [SDL_CONTROLLER_BUTTON_PADDLE1] = {.names = {"P1"}},
    [SDL_CONTROLLER_BUTTON_PADDLE2] = {.names = {"P2"}},
    [SDL_CONTROLLER_BUTTON_PADDLE3] = {.names = {"P3"}},
    [SDL_CONTROLLER_BUTTON_PADDLE4] = {.names = {"P4"}},
    [SDL_CONTROLLER_BUTTON_TOUCHPAD] = {.names = {"Touchpad"}},
    [LEFT_X] = {ACTION_LEFT, .names = {"L←"}},
    [LEFT_X + 1] = {ACTION_RIGHT, .names = {"L→"}},
    [LEFT_Y] = {ACTION_REEL_IN, .names = {"L↑"}},
    [LEFT_Y + 1] = {ACTION_REEL_OUT, .names = {"L↓"}},
    [RIGHT_Y] = {ACTION_ZOOM_IN, .names = {"R↑"}},
    [RIGHT_Y + 1] = {ACTION_ZOOM_OUT, .names = {"R↓"}},
    [TRIGGERS + 1] = {ACTION_SHOOT, .names = {"LT", "L2", "ZL"}},
    [TRIGGERS + 3] = {ACTION_HOOK, .names = {"RT", "R2", "ZR"}},
};

static const PadButton no_button = {NO_SWITCH, false};

void gamepad_plug(const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        SDL_GameControllerOpen(event->cdevice.which);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
}

static bool is_touch(const SDL_Event *event)
{
    return event->type == SDL_CONTROLLERBUTTONDOWN ||
           (event->type == SDL_CONTROLLERAXISMOTION && abs(event->caxis.value) > TRIGGER_PULLED);
}

GamepadStyle gamepad_touched(const SDL_Event *event)
{
    return is_touch(event) ? gamepad_style(SDL_GameControllerFromInstanceID(event->cdevice.which))
                           : PAD_NONE;
}

GamepadStyle gamepad_style(SDL_GameController *pad)
{
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
        return PAD_PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
#if SDL_VERSION_ATLEAST(2, 24, 0)
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
#endif
        return PAD_NINTENDO;
    default:
        return PAD_XBOX;
    }
}

static bool is_stick(int index)
{
    return index >= AXES && index < TRIGGERS;
}

static Action default_action(PadButton button)
{
    return button.shifted ? layout[button.index].shifted : layout[button.index].plain;
}

Action gamepad_action(const PadMap *map, PadButton button)
{
    return map->buttons[button.index][button.shifted].rebound
               ? map->buttons[button.index][button.shifted].action
               : default_action(button);
}

bool gamepad_is_reserved(PadButton button)
{
    return is_stick(button.index) || button.index == SHIFT ||
           button.index == SDL_CONTROLLER_BUTTON_START || !layout[button.index].names[0];
}

void gamepad_bind(PadMap *map, PadButton button, Action action)
{
    map->buttons[button.index][button.shifted].rebound = action != default_action(button);
    map->buttons[button.index][button.shifted].action = action;
}

int gamepad_buttons(const PadMap *map, Action action, PadButton buttons[2 * PAD_SWITCHES])
{
    int count = 0;
    for (int i = 0; i < 2 * PAD_SWITCHES; i++) {
        const PadButton button = {i % PAD_SWITCHES, i >= PAD_SWITCHES};
        if (gamepad_action(map, button) == action)
            buttons[count++] = button;
    }
    return count;
}

static PadButton set_switch(Gamepad *pad, int index, bool down)
{
    if (pad->down[index] == down)
        return no_button;
    const PadButton button = {index, pad->down[SHIFT]};
    pad->down[index] = down;
    pad->held_actions[index] = ACTION_NONE;
    return down && index != SHIFT ? button : no_button;
}

static PadButton move_axis(Gamepad *pad, int axis, int16_t value)
{
    pad->axes[axis] = value;
    const int index = AXES + 2 * axis + (value > 0);
    const int pressed = is_stick(index) ? STICK_FLICKED : TRIGGER_PULLED;
    set_switch(pad, AXES + 2 * axis + (value <= 0), false);
    return set_switch(pad, index, abs(value) > (pad->down[index] ? AXIS_RELEASED : pressed));
}

static bool is_at_rest(const Gamepad *pad)
{
    for (int i = 0; i < PAD_SWITCHES; i++)
        if (pad->down[i])
            return false;
    return vec_length(gamepad_drive(pad)) == 0 && vec_length(gamepad_aim(pad)) == 0;
}

PadButton gamepad_press(Gamepad *pad, const SDL_Event *event)
{
    if (event->type < SDL_CONTROLLERAXISMOTION || event->type > SDL_CONTROLLERDEVICEREMOVED ||
        event->type == SDL_CONTROLLERDEVICEADDED)
        return no_button;
    /* All those event types have the pad's id at the same offset. */
    const SDL_JoystickID id = event->cdevice.which;
    if (id != pad->id && (is_touch(event) || is_at_rest(pad)))
        *pad = (Gamepad){.id = id};
    if (id != pad->id)
        return no_button;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        *pad = (Gamepad){0};
    else if (event->type != SDL_CONTROLLERAXISMOTION && event->cbutton.button < AXES)
        return set_switch(pad, event->cbutton.button, event->type == SDL_CONTROLLERBUTTONDOWN);
    else if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis < COUNT_OF(pad->axes))
        return move_axis(pad, event->caxis.axis, event->caxis.value);
    return no_button;
}

Action gamepad_event(Gamepad *pad, const PadMap *map, const SDL_Event *event)
{
    const PadButton button = gamepad_press(pad, event);
    if (button.index == NO_SWITCH)
        return ACTION_NONE;
    Action action = gamepad_action(map, button);
    if (action == ACTION_NONE)
        action = gamepad_action(map, (PadButton){button.index, false});
    if (!is_stick(button.index))
        pad->held_actions[button.index] = action;
    return action;
}

bool gamepad_holds(const Gamepad *pad, Action action)
{
    for (int i = 0; i < PAD_SWITCHES; i++)
        if (pad->held_actions[i] == action)
            return true;
    return false;
}

static Vec2 stick(const Gamepad *pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y)
{
    return vec_scale((Vec2){pad->axes[x], -pad->axes[y]}, 1.0 / SDL_JOYSTICK_AXIS_MAX);
}

static double past(double dead, double travel)
{
    return copysign(clamp((fabs(travel) - dead) / (full_travel - dead), 0, 1), travel);
}

Vec2 gamepad_drive(const Gamepad *pad)
{
    const Vec2 travel = stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    /* Stretches the round gate to a square, so that a diagonal is as strong as two keys. */
    const double longer = max_real(fabs(travel.x), fabs(travel.y));
    const double stretch = longer > reel_dead ? vec_length(travel) / longer : 1;
    const double blended = lerp(1, stretch, min_real(vec_length(travel), 1));
    return (Vec2){past(steer_dead, travel.x * blended), past(reel_dead, travel.y * blended)};
}

Vec2 gamepad_aim(const Gamepad *pad)
{
    const Vec2 travel = stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    return vec_scale(vec_unit(travel), past(aim_dead, vec_length(travel)));
}

const char *gamepad_button_name(GamepadStyle style, int button)
{
    const char *const *names = layout[button].names;
    return names[style - PAD_XBOX] ? names[style - PAD_XBOX] : names[0];
}

Label gamepad_button_label(GamepadStyle style, PadButton button)
{
    Label label = {""};
    if (button.shifted)
        text_copy(label.text, sizeof label.text, gamepad_button_name(style, SHIFT));
    text_append(label.text, sizeof label.text, "+", gamepad_button_name(style, button.index));
    return label;
}

Label gamepad_label(const PadMap *map, GamepadStyle style, Action action)
{
    PadButton buttons[2 * PAD_SWITCHES];
    if (action == ACTION_AIM)
        return (Label){"R stick"};
    return action != ACTION_NONE && gamepad_buttons(map, action, buttons) > 0
               ? gamepad_button_label(style, buttons[0])
               : (Label){"no button"};
}
