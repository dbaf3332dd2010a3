/* What is written over the play in a room, whatever the game. */
#pragma once

#include "client/net/session.h"
#include "client/view/hud/feed.h"
#include "client/view/hud/missed_checkpoint.h"
#include "client/view/hud/net_graph.h"
#include "client/view/records/chase.h"
#include "client/view/spectate/gaps.h"

/* All zero is ready to use. */
typedef struct {
    Feed feed;
    NetGraph net_graph;
    Gaps gaps;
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
              const Chase *chase);
/* Says that the server has been silent for `seconds`, unless that is 0. hud_draw includes it.
 * Returns where the next thing below may begin. */
double hud_draw_silence(const Frame *frame, double top, double seconds);
