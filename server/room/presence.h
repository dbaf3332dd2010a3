/* Whether somebody is at a member's controls. */
#pragma once

#include "server/room/member.h"

/* The person has done something, in the run or outside it. Ends their sitting out. */
void presence_note(Member *member);
/* The client has asked for the list of rooms, which it does each second while its menu is open. */
void presence_note_menu(Member *member);
/* Once a tick, after the member's run has been stepped. */
void presence_update(Member *member);

/* Room ticks since the member last played or showed that it is there. */
uint32_t presence_quiet_ticks(const Member *member);
