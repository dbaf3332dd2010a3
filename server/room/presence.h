/* Idle detection: whether somebody is at a member's controls. */
#pragma once

#include "server/room/room_state.h"

/* The person has done something, in the run or outside it. If they sat out, they race again. */
void presence_note(Member *member);
/* The member's run counts as played until `tick`. That does not show that a person is there. */
void presence_note_play(Member *member, uint32_t tick);
/* The client has asked for the list of rooms, which it does each second while its menu is open. */
void presence_note_menu(Member *member);
/* An idle member sits out heats, until the next presence_note. */
void presence_set_idle(Member *member, bool idle);
/* Once a tick, after the member's run has been stepped. */
void presence_update(Member *member);

/* Room ticks since the member last played or showed that it is there. */
uint32_t presence_quiet_ticks(const Member *member);
/* When its run was last played. Here and above a team counts as one, since a partner may do their
 * part by keeping still. */
uint32_t presence_last_play(const Member *member);
