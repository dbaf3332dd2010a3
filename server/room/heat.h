/* Heats: the lobby or warm-up, flight and countdown, common start, podium and ceremony. */
#pragma once

#include "server/room/cup.h"

enum {
    WARMUP_TICKS = 15 * TICK_HZ,
    WARMUP_MIN_TICKS = 2 * TICK_HZ, /* lets those who arrive together start together */
    COUNTDOWN_TICKS = 3 * TICK_HZ,
    CHASE_TICKS = 30 * TICK_HZ,        /* from the first finish to the close */
    BOT_CHASE_TICKS = 3 * TICK_HZ,     /* the same, when only bots are still racing */
    IDLE_WARNING_TICKS = 10 * TICK_HZ, /* a player who is quiet for this long is warned */
    IDLE_TICKS = 20 * TICK_HZ,         /* and after this long is no longer waited for */
    PODIUM_TICKS = 6 * TICK_HZ,
    RETURN_TICKS = 60 * TICK_HZ,    /* for a tournament's players to come back after a restart */
    LAST_CALL_TICKS = 30 * TICK_HZ, /* a lobby's timer, once most are ready */
    /* How long a lobby waits for somebody who does nothing: if others are ready, and if none is. */
    LOBBY_PATIENCE_TICKS = 60 * TICK_HZ,
    QUIET_LOBBY_PATIENCE_TICKS = 300 * TICK_HZ,
};

typedef enum {
    HEAT_GOES_ON,
    HEAT_COMPLETED, /* its podium is over */
    HEAT_ABANDONED, /* it was called off, or no player is left in it */
} HeatProgress;

/* At the start of a round. */
void heat_reset(Room *room);
/* Once a tick. Unless the heat goes on, the room must begin a new round. */
HeatProgress heat_update(Room *room);
/* Starts a heat for all players, those who sat out included: at once, or as soon as the podium or a
 * change of course is over. Fails if players are in a heat already, or there is nobody to race. */
bool heat_start_now(Room *room, Error *error);
/* Closes the heat for those who are still in it. Fails unless one is under way. */
bool heat_stop_now(Room *room, Error *error);
/* A pause lets a heat under way run to its end. Fails if nothing would change. */
bool heat_set_paused(Room *room, bool paused, Error *error);
/* Ends the heat under way without a result, so that it is run again. Fails if there is none. */
bool heat_call_off(Room *room, Error *error);
/* Holds the next heat for a while, until the cup's players are back. */
void heat_await_players(Room *room);
/* The member is ready for the heat of that round. */
void heat_note_ready(Member *member, uint8_t round);
void heat_note_unready(Member *member, uint8_t round);
/* The member wants another cup, after the one that ended in that round. */
void heat_note_rematch(Member *member, uint8_t round);
/* Whether it has said that it is ready, or at a podium that it wants a rematch. */
bool heat_is_ready(const Member *member);
/* Whether it is a person whose readiness, or at a podium whose wish for a rematch, is awaited. */
bool heat_waits_for(const Member *member);

/* The latest room tick that counts for an entrant's run: the present one, or the heat's close. */
uint32_t heat_limit(const Room *room);
/* Settles an entrant's score, once its run has finished or is confirmed to the heat's close. */
void heat_judge(Member *member);

/* The present round, for somebody who is not in its heat. */
Round heat_room_round(const Room *room);
/* The same from the member's side. */
Round heat_round(const Member *member);
