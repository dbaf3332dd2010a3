/* What is written over the play in a room, whatever the game. */
#pragma once

#include "client/app/hud/event_feed.h"
#include "client/app/hud/net_graph.h"
#include "client/game/missed_checkpoint.h"
#include "client/game/time_gaps.h"
#include "client/game/time_trial.h"
#include "client/net/session.h"

/* All zero is ready to use. */
typedef struct {
    EventFeed feed;
    NetGraph net_graph;
    TimeGaps gaps;
    MissedCheckpoint missed;
    bool boards_open, net_graph_open, ghosts_hidden;
    Error trouble;
    double trouble_until;
    double entered_at; /* when the play first came into view; 0 until then */
} Hud;

/* Acts on the keys that switch its parts on and off. */
void hud_act(Hud *hud, Action action);
/* Shows it for some seconds. */
void hud_report(Hud *hud, const Error *trouble, double now);

/* The scene must have a course. */
void hud_draw(Hud *hud, const Frame *frame, const Session *session, const Scene *scene,
              const TimeTrial *trial);
/* Says that the server has been silent for `seconds`, unless that is 0. hud_draw includes it.
 * Returns where the next thing below may begin. */
double hud_draw_silence(const Frame *frame, double top, double seconds);
