/* Who is in the player's team, as the HUD and the team's menu show it. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/net/session_status.h"

/* "front seat", "hoist" and the like. */
const char *team_roster_seat_name(int seat, bool crane);
Colour team_roster_colour(const SessionStatus *status, int seat);

typedef struct {
    char text[SEATS_MAX * (NAME_SIZE + 5)];
} TeamNames;

/* "Ada, Bo and Cy". It is empty while the player is in no team. */
TeamNames team_roster_names(const TeamStatus *team);

/* A card for each seat, side by side in `box`. */
void team_roster_draw_seats(const Frame *frame, Bounds box, const SessionStatus *status,
                            bool crane);

/* These draw nothing while the player is in no team. Each returns the y at which the next panel
 * can start. */

/* A side panel, with the middle of its top edge at `top`. */
double team_roster_draw(const Frame *frame, Vec2 top, const SessionStatus *status, bool crane);
/* A warning for the partners who have lost their connection. */
double team_roster_draw_dropped(const Frame *frame, double top, const SessionStatus *status);
/* A line of names, to go above the team's result. */
double team_roster_draw_names(const Frame *frame, double top, const TeamStatus *team);
