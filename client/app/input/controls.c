#include "client/app/input/controls.h"

#include "shared/sim/trig.h"

#include <string.h>

enum { TAPS_MAX = 2 };

static const uint8_t button_of[ACTION_COUNT] = {
    [ACTION_JUMP] = BUTTON_JUMP,   [ACTION_HOOK] = BUTTON_GRAPPLE,
    [ACTION_SHOOT] = BUTTON_SHOOT, [ACTION_CLIMB] = BUTTON_CLIMB,
    [ACTION_TIE] = BUTTON_TIE,     [ACTION_RESPAWN] = BUTTON_RESPAWN,
};

static bool aims(Key key, Action action)
{
    return key >= KEY_MOUSE && (action == ACTION_HOOK || action == ACTION_SHOOT);
}

bool controls_is_held(const Controls *controls, Action action)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        const Action held_actions = controls->held_actions[key];
        if (held_actions == action || (action == ACTION_AIM && aims((Key)key, held_actions)))
            return true;
    }
    return gamepad_holds(&controls->pad, action) || controls->touch.actions[action];
}

static void add_tap(Controls *controls, Action action)
{
    controls->taps[action] = (uint8_t)SDL_min(controls->taps[action] + 1, TAPS_MAX);
}

static Action press_key(Controls *controls, Key key)
{
    const Action action = keymap_action(controls->keymap, key);
    const bool begins = action != ACTION_NONE && !controls_is_held(controls, action);
    if (aims(key, action) && !controls_is_held(controls, ACTION_AIM))
        add_tap(controls, ACTION_AIM);
    if (begins)
        add_tap(controls, action);
    controls->held_actions[key] = action;
    return begins ? action : ACTION_NONE;
}

static Action take_touch(Controls *controls, const TouchEvent *touched)
{
    controls->touch = touched->held;
    controls->pointing = false;
    /* A flick presses the hook again, unless no tick has seen the first press. */
    const bool pending = touched->begun == ACTION_HOOK && controls->taps[ACTION_HOOK] > 0;
    if (touched->begun != ACTION_NONE && !pending)
        add_tap(controls, touched->begun);
    return touched->begun;
}

static Vec2 analogue_drive(const Controls *controls)
{
    return vec_add(gamepad_drive(&controls->pad), controls->touch.drive);
}

Action controls_event(Controls *controls, const SDL_Event *event)
{
    if (key_focus_lost(event))
        controls_release(controls);
    const TouchEvent *touched = touch_event_of(event);
    if (touched)
        return take_touch(controls, touched);
    const Keymap *keymap = controls->keymap ? controls->keymap : &keymap_default;
    Action begun = gamepad_event(&controls->pad, &keymap->buttons, event);
    if (begun != ACTION_NONE && gamepad_holds(&controls->pad, begun))
        add_tap(controls, begun);
    if (key_is_press(event))
        begun = press_key(controls, key_of(event));
    else
        controls->held_actions[key_of(event)] = ACTION_NONE;

    if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN)
        controls->pointing = true;
    else if (begun == ACTION_HOOK || begun == ACTION_SHOOT || gamepad_touched(event) != PAD_NONE)
        controls->pointing = false;
    return begun;
}

Vec2 controls_direction(const Controls *controls)
{
    const Vec2 stick = analogue_drive(controls);
    const int right =
        controls_is_held(controls, ACTION_RIGHT) - controls_is_held(controls, ACTION_LEFT);
    const int up =
        controls_is_held(controls, ACTION_REEL_IN) - controls_is_held(controls, ACTION_REEL_OUT);
    return (Vec2){clamp(right + stick.x, -1, 1), clamp(up + stick.y, -1, 1)};
}

static bool handle_action(Controls *controls, Action action)
{
    if (controls->taps[action] == 0)
        return controls_is_held(controls, action);
    /* The simulation sees a new press only after a tick without the button. */
    if (controls->active[action] && (button_of[action] || action == ACTION_AIM))
        return false;
    controls->taps[action]--;
    return true;
}

Input controls_take(Controls *controls, Vec2 aim)
{
    bool *active = controls->active;
    Input input = {0};
    for (Action action = ACTION_LEFT; action <= ACTION_AIM; action++) {
        active[action] = handle_action(controls, action);
        if (active[action])
            input.buttons |= button_of[action];
    }
    const Vec2 drive = analogue_drive(controls);
    input.move = axis_from(active[ACTION_RIGHT] - active[ACTION_LEFT] + drive.x);
    input.reel = axis_from(active[ACTION_REEL_OUT] - active[ACTION_REEL_IN] - drive.y);
    const Vec2 stick = vec_add(gamepad_aim(&controls->pad), controls->touch.aim);
    if (active[ACTION_AIM] || vec_length(stick) > 0)
        input_aim_at(&input, trig_angle(active[ACTION_AIM] ? aim : stick) / DEGREE);
    return input;
}

void controls_preview_aim(const Controls *controls, Vec2 aim, Input *input)
{
    if (controls->pointing)
        input_aim_at(input, trig_angle(aim) / DEGREE);
}

void controls_forget_taps(Controls *controls)
{
    memset(controls->taps, 0, sizeof controls->taps);
}

void controls_release(Controls *controls)
{
    memset(controls->held_actions, 0, sizeof controls->held_actions);
    controls->pad = (Gamepad){0};
    controls->touch = (TouchHeld){0};
}

void controls_resume(Controls *controls, const uint8_t keyboard[SDL_NUM_SCANCODES])
{
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        const Action action =
            keyboard[key] ? keymap_action(controls->keymap, (Key)key) : ACTION_NONE;
        /* The key that closed the menu is down too, and must not jump or respawn. */
        if ((action >= ACTION_LEFT && action <= ACTION_REEL_OUT) || action == ACTION_HOOK)
            controls->held_actions[key] = action;
    }
}
