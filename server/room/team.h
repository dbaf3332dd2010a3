/* A room's teams: who sits where. Any change of a team's players ends its run, and takes it out of
 * a heat. team_requests.h decides what players may ask for. */
#pragma once

#include "server/room/room_state.h"

/* Whether each of the course's seats has a player, connected or not. Accepts NULL. */
bool team_is_full(const Team *team);
/* Whether its players are entrants of the present heat. Nobody joins it until that is over. */
bool team_is_in_heat(const Team *team);
/* The first free seat, or ANY_SEAT if it is full. */
uint8_t team_free_seat(const Team *team);

bool teams_any_full(const Room *room);

/* Names that look alike are the same. NULL if there is none. */
Team *team_find(const Room *room, const char *name);

/* Forms a team round the member, who leaves any other. With a NULL name it is given a free one. */
Team *team_form(Member *member, const char *name, uint8_t seat, bool open);
/* Moves the member to a free seat, from wherever it was. */
void team_seat(Team *team, Member *member, uint8_t seat);
/* Does nothing to a member who is in no team. */
void team_leave(Member *member);
/* Lets whoever is waiting have its free seats. */
void team_open(Team *team);

/* Tells the partners that the member's connection is lost, or is back. */
void team_note_connection(Member *member);
/* Adds a notice for each of the team's players but `except`, which may be NULL. */
void team_notify(const Team *team, const Member *except, const char *text);

/* At the start of a round. Splits the teams that the course has too few seats for. */
void teams_fit_course(Room *room);
/* Once a tick. Joins open teams that fit together, and keeps the list fresh. */
void teams_update(Room *room);

TeamStatus team_status(const Member *member);
