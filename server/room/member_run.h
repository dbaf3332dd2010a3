/* Which run a member plays: its own, or on a team course one that it shares with its team. */
#pragma once

#include "server/room/room_state.h"

/* On a team course, it begins for all of the member's team, which must be full. */
void member_begin_run(Member *member, uint32_t start);
/* Also clears what lasts for one round. */
void member_end_run(Member *member);

/* Begins a run for the member's team shortly, in place of any that it has. Does nothing unless the
 * team is full, has the course and is not in a heat. */
void member_start_team(Member *member);

/* `count` is 0 unless it has a seat in a team's run. */
Crew member_crew(const Member *member);
