#include "tests/e2e/virtual_pad.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

static SDL_Joystick *plug_in(void)
{
    SDL_Joystick *stick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_assert_always(stick);
    return stick;
}

static void obey(SDL_Joystick *stick, PadOrder order)
{
    if (order.kind == PAD_PUSH) {
        SDL_JoystickSetVirtualAxis(stick, order.control, order.value);
        return;
    }
    /* Within one frame, or a slow one would make a menu repeat it. */
    SDL_JoystickSetVirtualButton(stick, order.control, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(stick, order.control, SDL_RELEASED);
    SDL_JoystickUpdate();
}

static void take_order(void)
{
    static int orders = -1;
    static SDL_Joystick *stick;
    if (orders < 0)
        orders = open(PAD_PIPE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    PadOrder order;
    if (read(orders, &order, sizeof order) != sizeof order)
        return;
    if (order.kind == PAD_PLUG)
        stick = plug_in();
    else if (order.kind != PAD_REST)
        obey(stick, order);
}

/* Takes the place of SDL's own, to obey one order after each frame's events. */
int SDL_PollEvent(SDL_Event *event)
{
    if (SDL_WaitEventTimeout(event, 0))
        return 1;
    take_order();
    return 0;
}
