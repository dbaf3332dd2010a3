/* The heads-up display: the overlays on a game in a room, for racing and the crane alike. */
#pragma once

#include "client/app/hud/cup/gathering_hud.h"
#include "client/app/hud/event_feed.h"
#include "client/app/hud/net_graph.h"
#include "client/app/input/keymap.h"
#include "client/game/missed_checkpoint.h"
#include "client/game/time_gaps.h"
#include "client/game/time_trial.h"
#include "client/net/session.h"

/* All zero is ready to use. */
typedef struct {
    GatheringHud gathering;
    EventFeed feed;
    NetGraph net_graph;
    TimeGaps gaps;
    MissedCheckpoint missed;
    bool boards_open, net_graph_open, ghosts_hidden;
    bool alone;             /* nobody else can join, so ping and chat mean nothing */
    bool from_class;        /* Esc goes back to the class view, and not to the menu */
    bool learnt[KIT_COUNT]; /* the player has finished a course with that kit */
    Error error;
    double error_until;
    double entered_at; /* when the game was first drawn; 0 until then */
} Hud;

/* Handles the actions that toggle its parts. */
void hud_act(Hud *hud, Action action);
/* Shows an error with a replay for some seconds. */
void hud_report(Hud *hud, const Error *error, double now);

/* The scene must have a course. Returns what is left of `foot`. */
Bounds hud_draw(Hud *hud, const Frame *frame, Bounds foot, const Session *session,
                const Scene *scene, const TimeTrial *trial);
/* Warns that the server has been silent for `seconds`, unless that is 0. hud_draw calls it too.
 * Returns the y at which the next panel can start. */
double hud_draw_silence(const Frame *frame, double top, double seconds);
