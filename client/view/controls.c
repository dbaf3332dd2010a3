#include "client/view/controls.h"

#include "shared/base/memory.h"
#include "shared/sim/trig.h"

#include <string.h>

enum { TAPS_MAX = 2 };

/* A key or a mouse button. */
typedef struct {
    Action action;
    SDL_Scancode key;
    uint8_t mouse;
} Binding;

static const Binding bindings[] = {
    {ACTION_LEFT, .key = SDL_SCANCODE_A},         {ACTION_LEFT, .key = SDL_SCANCODE_LEFT},
    {ACTION_RIGHT, .key = SDL_SCANCODE_D},        {ACTION_RIGHT, .key = SDL_SCANCODE_RIGHT},
    {ACTION_REEL_IN, .key = SDL_SCANCODE_W},      {ACTION_REEL_IN, .key = SDL_SCANCODE_UP},
    {ACTION_REEL_OUT, .key = SDL_SCANCODE_S},     {ACTION_REEL_OUT, .key = SDL_SCANCODE_DOWN},
    {ACTION_JUMP, .key = SDL_SCANCODE_SPACE},     {ACTION_HOOK, .key = SDL_SCANCODE_J},
    {ACTION_HOOK, .mouse = SDL_BUTTON_LEFT},      {ACTION_SHOOT, .key = SDL_SCANCODE_K},
    {ACTION_SHOOT, .mouse = SDL_BUTTON_RIGHT},    {ACTION_AIM, .mouse = SDL_BUTTON_LEFT},
    {ACTION_AIM, .mouse = SDL_BUTTON_RIGHT},      {ACTION_CLIMB, .key = SDL_SCANCODE_LSHIFT},
    {ACTION_CLIMB, .key = SDL_SCANCODE_RSHIFT},   {ACTION_TIE, .key = SDL_SCANCODE_E},
    {ACTION_RESPAWN, .key = SDL_SCANCODE_R},      {ACTION_RESTART, .key = SDL_SCANCODE_BACKSPACE},
    {ACTION_READY, .key = SDL_SCANCODE_RETURN},   {ACTION_READY, .key = SDL_SCANCODE_KP_ENTER},
    {ACTION_SWITCH_RUN, .key = SDL_SCANCODE_TAB}, {ACTION_LEAVE, .key = SDL_SCANCODE_ESCAPE},
    {ACTION_COACH, .key = SDL_SCANCODE_C},        {ACTION_WORKINGS, .key = SDL_SCANCODE_F3},
    {ACTION_NEXT_KIT, .key = SDL_SCANCODE_Q},     {ACTION_DRAG, .key = SDL_SCANCODE_LCTRL},
    {ACTION_DRAG, .key = SDL_SCANCODE_RCTRL},     {ACTION_GHOSTS, .key = SDL_SCANCODE_G},
    {ACTION_BOARDS, .key = SDL_SCANCODE_B},       {ACTION_STEP_BACK, .key = SDL_SCANCODE_COMMA},
    {ACTION_STEP_ON, .key = SDL_SCANCODE_PERIOD}, {ACTION_CHAT, .key = SDL_SCANCODE_T},
    {ACTION_NET_GRAPH, .key = SDL_SCANCODE_F4},
};
_Static_assert(COUNT_OF(bindings) <= 64, "Controls.down has a bit for each binding");

static const uint8_t button_of[ACTION_COUNT] = {
    [ACTION_JUMP] = BUTTON_JUMP,   [ACTION_HOOK] = BUTTON_GRAPPLE,
    [ACTION_SHOOT] = BUTTON_SHOOT, [ACTION_CLIMB] = BUTTON_CLIMB,
    [ACTION_TIE] = BUTTON_TIE,     [ACTION_RESPAWN] = BUTTON_RESPAWN,
};

static bool matches(const Binding *binding, const SDL_Event *event)
{
    if (binding->mouse)
        return (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
               event->button.button == binding->mouse;
    return (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && !event->key.repeat &&
           event->key.keysym.scancode == binding->key;
}

bool controls_is_held(const Controls *controls, Action action)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].action == action && (controls->down >> i & 1))
            return true;
    return false;
}

Action controls_event(Controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        controls->down = 0;
    const bool press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
    Action begun = ACTION_NONE;
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (!matches(&bindings[i], event))
            continue;
        const Action action = bindings[i].action;
        if (press && !controls_is_held(controls, action)) {
            controls->taps[action] = (uint8_t)SDL_min(controls->taps[action] + 1, TAPS_MAX);
            begun = begun == ACTION_NONE ? action : begun;
        }
        const uint64_t bit = (uint64_t)1 << i;
        controls->down = press ? controls->down | bit : controls->down & ~bit;
    }
    if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN)
        controls->pointing = true;
    else if (begun == ACTION_HOOK || begun == ACTION_SHOOT)
        controls->pointing = false;
    return begun;
}

static bool take_action(Controls *controls, Action action)
{
    if (controls->taps[action] == 0)
        return controls_is_held(controls, action);
    /* The step sees a press only after a tick without it. */
    if (controls->active[action] && (button_of[action] || action == ACTION_AIM))
        return false;
    controls->taps[action]--;
    return true;
}

Input controls_take(Controls *controls, Vec2 aim)
{
    bool *active = controls->active;
    Input input = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        active[action] = take_action(controls, action);
        if (active[action])
            input.buttons |= button_of[action];
    }
    input.move = axis_from(active[ACTION_RIGHT] - active[ACTION_LEFT]);
    input.reel = axis_from(active[ACTION_REEL_OUT] - active[ACTION_REEL_IN]);
    if (active[ACTION_AIM])
        input_aim_at(&input, trig_angle(aim) / DEGREE);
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

const char *controls_label(Action action)
{
    const Binding *binding = bindings;
    while (binding->action != action)
        binding++;
    if (binding->mouse)
        return binding->mouse == SDL_BUTTON_LEFT ? "Left click" : "Right click";
    if (binding->key == SDL_SCANCODE_RETURN)
        return "Enter";
    if (binding->key == SDL_SCANCODE_LSHIFT)
        return "Shift";
    if (binding->key == SDL_SCANCODE_LCTRL)
        return "Ctrl";
    return SDL_GetKeyName(SDL_GetKeyFromScancode(binding->key));
}
