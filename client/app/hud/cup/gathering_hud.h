/* What the window adds around the heats of a cup: it runs the lobby's keys, the flight, the vote
 * and the ceremony. */
#pragma once

#include "client/app/hud/cup/ceremony.h"
#include "client/app/hud/cup/vote_strip.h"
#include "client/app/render/flight.h"
#include "client/app/ui/host_panel.h"

/* All zero is ready to use. */
typedef struct {
    HostPanel *host_panel; /* NULL unless the player is hosting others */
    const Emotes *emotes;  /* those of the scene, once that has been drawn */
    Flight flight;
    uint32_t flown; /* the start tick of the latest flight */
    VoteStrip vote;
    Ceremony ceremony;
} GatheringHud;

/* Call it once on each fresh scene, after all that needs the rivals' true places. */
void gathering_hud_update(GatheringHud *hud, Session *session, Scene *scene, bool reduced_motion);
/* Returns whether it has used up the event, which began `action`. */
bool gathering_hud_event(GatheringHud *hud, Session *session, const SDL_Event *event,
                         Action action);
/* Draws the room's scene, the flight over it, or the closest finish. Returns whether the rest of
 * the HUD belongs over that. */
bool gathering_hud_draw_scene(GatheringHud *hud, SceneRenderer *renderer, const Frame *frame,
                              const Session *session, const Scene *scene);

/* Whether the lobby's panel is shown. One who plays alone has no use for it. */
bool gathering_hud_has_lobby(const GatheringHud *hud, const SessionStatus *status);
/* Each returns the y at which the next panel can start. */
double gathering_hud_draw_lobby(const GatheringHud *hud, const Frame *frame,
                                const Session *session);
/* Says what the lobby waits for, that the player is out of the knockout, or that the countdown is
 * near. It returns `top` if none of those holds. */
double gathering_hud_draw_advice(const GatheringHud *hud, const Frame *frame, double top,
                                 const SessionStatus *status);
