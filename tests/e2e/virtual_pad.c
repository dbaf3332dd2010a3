#include "tests/e2e/virtual_pad.h"

#include "client/app/input/controls.h"
#include "client/net/session.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

static SDL_Joystick *stick;
static bool racing;

/* The window's session, and where it gets its inputs. */
static Session *session;
static InputSource *window_input;

static void tap(int button)
{
    /* Within one frame, or a slow one would make a menu repeat it. */
    SDL_JoystickSetVirtualButton(stick, button, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(stick, button, SDL_RELEASED);
    SDL_JoystickUpdate();
}

static void take_order(void)
{
    static int orders = -1;
    if (orders < 0)
        orders = open(PAD_PIPE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    PadOrder order;
    if (read(orders, &order, sizeof order) != sizeof order)
        return;
    if (order.kind == PAD_PLUG)
        stick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                           SDL_CONTROLLER_AXIS_MAX,
                                                           SDL_CONTROLLER_BUTTON_MAX, 0));
    else if (order.kind == PAD_TAP)
        tap(order.button);
    racing |= order.kind == PAD_RACE;
}

/* Takes the place of SDL's own, to obey one order after each frame's events. */
int SDL_PollEvent(SDL_Event *event)
{
    if (SDL_WaitEventTimeout(event, 0))
        return 1;
    take_order();
    return 0;
}

/* How to cross Girders while holding right: hook when falling over the water, and let go well up
 * the swing. */
static bool wants_hook(const Racer *racer)
{
    static const double quay_x = 15, last_anchor_x = 72;
    const Grappler *body = &racer->body;
    if (body->attached)
        return body->pos.x - body->anchor.x < body->rope_length * sin(45 * DEGREE);
    return !racer_is_grounded(racer) && body->vel.y < 0 && body->pos.x > quay_x &&
           body->pos.x < last_anchor_x;
}

static void push(bool right, bool hook)
{
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, right ? SDL_JOYSTICK_AXIS_MAX : 0);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                               hook ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickUpdate();
}

/* Works the pad before every tick and not once a frame, so that a slow machine races as well as a
 * fast one. */
static Input work_the_pad(void *context, const RunState *state, const Course *course)
{
    if (racing && session_status(session)->round.phase == PHASE_HEAT) {
        RunState next = *state;
        push(true, wants_hook(&state->race.racers[0]));
        const Input input = window_input(context, state, course);
        game_step(&next, input_alone(input), &course->level);
        racing = !next.progress.finished;
        if (!racing)
            push(false, false);
        return input;
    }
    return window_input(context, state, course);
}

/* The linker's --wrap sends the game's calls of these two functions here. */
Session *real_session_create(const SessionConfig *config, double now,
                             Error *error) __asm__("__real_session_create");
Session *wrap_session_create(const SessionConfig *config, double now,
                             Error *error) __asm__("__wrap_session_create");
Input real_controls_take(Controls *controls, Vec2 aim) __asm__("__real_controls_take");
Input wrap_controls_take(Controls *controls, Vec2 aim) __asm__("__wrap_controls_take");

Session *wrap_session_create(const SessionConfig *config, double now, Error *error)
{
    SessionConfig wrapped = *config;
    window_input = config->input;
    wrapped.input = work_the_pad;
    session = real_session_create(&wrapped, now, error);
    return session;
}

Input wrap_controls_take(Controls *controls, Vec2 aim)
{
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_CONTROLLERAXISMOTION,
                                         SDL_CONTROLLERAXISMOTION) > 0;)
        controls_event(controls, &event);
    return real_controls_take(controls, aim);
}
