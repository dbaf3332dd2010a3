/* The client's copy of its team, of whom it could team up with, and of its partners' signals. */
#pragma once

#include "protocol/codec/message.h"

enum { NO_COUNT = -1 };

/* All zero in a room without teams. */
typedef struct {
    TeamStatus own;
    TeamList list;               /* bots are not sent it */
    bool joining;                /* the player has no team, and has asked for one */
    Error refusal;               /* of the latest request, unless its text is empty */
    TeamSignal count;            /* the latest "3, 2, 1" */
    TeamSignal looks[SEATS_MAX]; /* each seat's latest "look here" */
} TeamClient;

TeamRequest team_client_request(TeamAction action, const char *team, uint8_t seat);

void team_client_on_status(TeamClient *teams, const TeamStatus *status);
void team_client_on_signal(TeamClient *teams, const TeamSignal *signal);

/* Whether the player is in a team that has every seat taken. */
bool team_client_is_full(const TeamClient *teams);

/* Give these the session status's `tick`, so that partners see the same at the same point of their
 * run. The count is 3, 2, 1, then 0 for "go" for one beat, and otherwise NO_COUNT. */
int team_client_count(const TeamClient *teams, double tick);
/* How much of its time the seat's "look here" has left, from 1 down to 0. */
double team_client_look_left(const TeamClient *teams, int seat, double tick);
/* How long the seat's dropped player still has to come back. 0 if they are connected. */
double team_client_seconds_to_return(const TeamClient *teams, int seat, double tick);
