#include "client/view/menu/steering.h"

#include "shared/base/memory.h"

#include <stdlib.h>

/* Apart, so that a stick that trembles at the threshold steps once. */
enum { STICK_PUSHED = 20000, STICK_RELEASED = 10000 };

static const double repeat_delay = 0.4;
static const double repeat_interval = 0.08;

static const struct {
    Steer steer;
    SDL_Keycode key;
    SDL_GameControllerButton button;
} meanings[] = {
    {STEER_UP, SDLK_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {STEER_DOWN, SDLK_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {STEER_LEFT, SDLK_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {STEER_RIGHT, SDLK_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {STEER_PAGE_UP, SDLK_PAGEUP, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {STEER_PAGE_DOWN, SDLK_PAGEDOWN, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {STEER_ACCEPT, SDLK_RETURN, SDL_CONTROLLER_BUTTON_A},
    {STEER_ACCEPT, SDLK_KP_ENTER, SDL_CONTROLLER_BUTTON_A},
    {STEER_BACK, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_B},
    {STEER_BACK, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_START},
};

static Steer from_key(const SDL_KeyboardEvent *key)
{
    if (key->keysym.sym == SDLK_TAB)
        return key->keysym.mod & KMOD_SHIFT ? STEER_UP : STEER_DOWN;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const Steer steer = meanings[i].steer;
        if (meanings[i].key == key->keysym.sym)
            return key->repeat && (steer == STEER_ACCEPT || steer == STEER_BACK) ? STEER_NONE
                                                                                 : steer;
    }
    return STEER_NONE;
}

static Steer hold(Steering *steering, Steer steer)
{
    steering->held = steer == STEER_ACCEPT || steer == STEER_BACK ? STEER_NONE : steer;
    steering->repeats_at = 0;
    return steer;
}

static Steer from_button(Steering *steering, const SDL_ControllerButtonEvent *button)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].button != button->button)
            continue;
        if (button->type == SDL_CONTROLLERBUTTONDOWN)
            return hold(steering, meanings[i].steer);
        if (meanings[i].steer == steering->held)
            steering->held = STEER_NONE;
    }
    return STEER_NONE;
}

static Steer from_stick(Steering *steering, const SDL_ControllerAxisEvent *motion)
{
    static const Steer ways[2][2] = {{STEER_LEFT, STEER_RIGHT}, {STEER_UP, STEER_DOWN}};
    if (motion->axis > SDL_CONTROLLER_AXIS_LEFTY)
        return STEER_NONE;
    bool *pushed = &steering->pushed[motion->axis];
    const bool was_pushed = *pushed;
    *pushed = abs(motion->value) > (was_pushed ? STICK_RELEASED : STICK_PUSHED);
    const Steer *way = ways[motion->axis];
    if (was_pushed && !*pushed && (steering->held == way[0] || steering->held == way[1]))
        steering->held = STEER_NONE;
    return *pushed && !was_pushed ? hold(steering, way[motion->value > 0]) : STEER_NONE;
}

Steer steering_event(Steering *steering, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN)
        return from_key(&event->key);
    if (event->type == SDL_CONTROLLERAXISMOTION)
        return from_stick(steering, &event->caxis);
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        return from_button(steering, &event->cbutton);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        *steering = (Steering){0};
    return STEER_NONE;
}

Steer steering_repeat(Steering *steering, double now)
{
    if (steering->repeats_at == 0)
        steering->repeats_at = now + repeat_delay;
    if (now < steering->repeats_at)
        return STEER_NONE;
    steering->repeats_at = now + repeat_interval;
    return steering->held;
}
