/* The overlay on a broadcast: its title, the standings, the timeline, and word of any trouble. */
#pragma once

#include "client/app/spectate/spectator.h"
#include "client/game/time_gaps.h"
#include "client/net/broadcast/follower.h"

enum { BROADCAST_SEEK_SECONDS = 5 };

/* All zero is ready to use. */
typedef struct {
    TimeGaps gaps;
    char notice[160];
    double notice_until;
    Bounds timeline; /* as last drawn */
} BroadcastHud;

/* Shows the text for some seconds. */
void broadcast_hud_notify(BroadcastHud *hud, const char *text, double now);

/* The spectator's scene must have a course. */
void broadcast_hud_draw(BroadcastHud *hud, const Frame *frame, const FollowerStatus *status,
                        Spectator *spectator);
/* Fills the window with why there is nothing to show yet. */
void broadcast_hud_draw_wait(const Frame *frame, const FollowerStatus *status, const char *site);
