#include "client/app/ui/menu_navigation.h"

#include "shared/base/memory.h"

#include <stdlib.h>

/* The thresholds differ (hysteresis), so that a trembling stick steps only once. */
enum { STICK_PUSHED = 20000, STICK_RELEASED = 10000 };

static const double repeat_delay = 0.4;
static const double repeat_interval = 0.08;

static const struct {
    MenuAction action;
    SDL_Keycode key;
    SDL_GameControllerButton button;
} meanings[] = {
    {MENU_ACTION_UP, SDLK_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {MENU_ACTION_DOWN, SDLK_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {MENU_ACTION_LEFT, SDLK_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {MENU_ACTION_RIGHT, SDLK_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {MENU_ACTION_PAGE_UP, SDLK_PAGEUP, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {MENU_ACTION_PAGE_DOWN, SDLK_PAGEDOWN, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {MENU_ACTION_ACCEPT, SDLK_RETURN, SDL_CONTROLLER_BUTTON_A},
    {MENU_ACTION_ACCEPT, SDLK_KP_ENTER, SDL_CONTROLLER_BUTTON_A},
    {MENU_ACTION_BACK, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_B},
    {MENU_ACTION_BACK, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_START},
};

static MenuAction from_key(const SDL_KeyboardEvent *key)
{
    if (key->keysym.sym == SDLK_TAB)
        return key->keysym.mod & KMOD_SHIFT ? MENU_ACTION_UP : MENU_ACTION_DOWN;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const MenuAction action = meanings[i].action;
        if (meanings[i].key == key->keysym.sym)
            return key->repeat && (action == MENU_ACTION_ACCEPT || action == MENU_ACTION_BACK)
                       ? MENU_ACTION_NONE
                       : action;
    }
    return MENU_ACTION_NONE;
}

static MenuAction hold(MenuNavigation *navigation, MenuAction action)
{
    navigation->held =
        action == MENU_ACTION_ACCEPT || action == MENU_ACTION_BACK ? MENU_ACTION_NONE : action;
    navigation->repeats_at = 0;
    return action;
}

static MenuAction from_button(MenuNavigation *navigation, const SDL_ControllerButtonEvent *button)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].button != button->button)
            continue;
        if (button->type == SDL_CONTROLLERBUTTONDOWN)
            return hold(navigation, meanings[i].action);
        if (meanings[i].action == navigation->held)
            navigation->held = MENU_ACTION_NONE;
    }
    return MENU_ACTION_NONE;
}

static MenuAction from_stick(MenuNavigation *navigation, const SDL_ControllerAxisEvent *motion)
{
    static const MenuAction ways[2][2] = {{MENU_ACTION_LEFT, MENU_ACTION_RIGHT},
                                          {MENU_ACTION_UP, MENU_ACTION_DOWN}};
    if (motion->axis > SDL_CONTROLLER_AXIS_LEFTY)
        return MENU_ACTION_NONE;
    bool *pushed = &navigation->pushed[motion->axis];
    const bool was_pushed = *pushed;
    *pushed = abs(motion->value) > (was_pushed ? STICK_RELEASED : STICK_PUSHED);
    const MenuAction *way = ways[motion->axis];
    if (was_pushed && !*pushed && (navigation->held == way[0] || navigation->held == way[1]))
        navigation->held = MENU_ACTION_NONE;
    return *pushed && !was_pushed ? hold(navigation, way[motion->value > 0]) : MENU_ACTION_NONE;
}

MenuAction menu_navigation_event(MenuNavigation *navigation, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN)
        return from_key(&event->key);
    if (event->type == SDL_CONTROLLERAXISMOTION)
        return from_stick(navigation, &event->caxis);
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        return from_button(navigation, &event->cbutton);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        *navigation = (MenuNavigation){0};
    return MENU_ACTION_NONE;
}

MenuAction menu_navigation_repeat(MenuNavigation *navigation, double now)
{
    if (navigation->repeats_at == 0)
        navigation->repeats_at = now + repeat_delay;
    if (now < navigation->repeats_at)
        return MENU_ACTION_NONE;
    navigation->repeats_at = now + repeat_interval;
    return navigation->held;
}
