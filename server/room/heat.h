/* Heats and cups: warm-up, countdown, common start, podium, next course. */
#pragma once

#include "server/room/member.h"

enum {
    WARMUP_TICKS = 15 * TICK_HZ,
    WARMUP_MIN_TICKS = 2 * TICK_HZ, /* lets those who arrive together start together */
    COUNTDOWN_TICKS = 3 * TICK_HZ,
    CHASE_TICKS = 30 * TICK_HZ,        /* from the first finish to the close */
    BOT_CHASE_TICKS = 3 * TICK_HZ,     /* the same, when only bots are still racing */
    IDLE_WARNING_TICKS = 10 * TICK_HZ, /* without a sign of life, after which a player is warned */
    IDLE_TICKS = 20 * TICK_HZ,         /* and after which the heat no longer waits for them */
    PODIUM_TICKS = 6 * TICK_HZ,
    CUP_SIZE = 4,
};

typedef struct {
    bool enabled;
    Phase phase;
    uint32_t phase_tick; /* as in Round */
    uint32_t opened;     /* when the warm-up's timer began */
    uint32_t start;
    bool start_wanted; /* the host has asked for a heat that could not begin at once */
    uint8_t number;    /* heats completed in this cup before this round */
} Heat;

/* At the start of a round. */
void heat_reset(Room *room);
void heat_update(Room *room);
/* Starts a heat for all players, those who sat out included: at once, or as soon as the podium or a
 * change of course is over. Fails if players are in a heat already, or there is nobody to race. */
bool heat_start_now(Room *room, Error *error);

/* The room tick up to which an entrant's run counts, so far. */
uint32_t heat_limit(const Room *room);
/* Settles an entrant's score, once its run has finished or is confirmed to the heat's close. */
void heat_judge(Member *member);

/* The round as `member` is told it. */
Round heat_round(const Member *member);
