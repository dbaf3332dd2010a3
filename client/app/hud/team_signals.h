/* The signals that a team gives without typing: the "3, 2, 1" and the "look here" ping. */
#pragma once

#include "client/app/input/controls.h"
#include "client/app/render/scene_renderer.h"
#include "client/net/session.h"

/* All zero is ready to use. */
typedef struct {
    bool placing;                    /* "Look" was tapped, and the next touch says where */
    double scale;                    /* pixels per layout unit, as last drawn */
    uint32_t looks_heard[SEATS_MAX]; /* the tick of each seat's ping that was last sounded */
    uint32_t beat_heard;             /* and that of the count's beat */
} TeamSignals;

/* What a signal is sent through, and what places a ping. */
typedef struct {
    Session *session;
    const Scene *scene;
    const SceneRenderer *renderer;
    const Controls *controls;
    Vec2 pointer; /* in the world */
} SignalSource;

/* Sends the signal that `action` or the event stands for, if any. A ping goes to the pointer, or
 * along the stick's aim, or else marks the player. */
void team_signals_event(TeamSignals *signals, const SignalSource *source, const SDL_Event *event,
                        Action action);

/* Draws and sounds them, over the rest of the HUD. `world` is the camera's space. */
void team_signals_draw(TeamSignals *signals, const Frame *frame, Transform world,
                       const SessionStatus *status);
/* On a touch screen, draws their buttons below `top` at the right. Returns the y at which the next
 * panel can start. */
double team_signals_draw_buttons(const Frame *frame, double top, const SessionStatus *status);
