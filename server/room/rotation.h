/* The course rotation. Every new round begins here: after a heat, a vote, a command from the host
 * or a change of configuration. */
#pragma once

#include "server/room/heat.h"

/* The least time from a decision to the change of course. */
enum { VOTE_NOTICE_TICKS = 5 * TICK_HZ };

/* Begins a new room's first round. */
void rotation_begin(Room *room, const RoomConfig *config);
/* Begins a round on that course of the rotation, for a cup that goes on after a restart. */
void rotation_resume_at(Room *room, size_t index);
/* The configuration takes effect with the next round, or sooner if that cuts no run short. */
void rotation_set_pending(Room *room, const RoomConfig *config);
/* Moves the room on to the course of that name, or with NULL to the rotation's next: after the
 * podium of a heat under way, and otherwise once the runs in progress are over. */
bool rotation_skip_to(Room *room, const char *course, Error *error);
/* Once a tick, with what heat_update returned. */
void rotation_update(Room *room, HeatProgress heat);

/* Whether a change of course or of configuration is waiting. */
bool rotation_is_changing(const Room *room);
/* Whether the room plays the course, or is going to. */
bool rotation_uses(const Room *room, const HostedCourse *hosted);
/* Whether a change of configuration, such as closing the room, must wait for the member's run. */
bool rotation_must_wait_for(const Member *member);
