/* The messages about a cup: who has gathered for it, and its table. All are since protocol 2. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/course.h"

enum { LISTED_PEOPLE_MAX = 24, LINK_SIZE = 256, CUP_HEATS_MAX = 8, CUP_ROWS_MAX = 16 };

/* Somebody in the room who is no bot. */
typedef struct {
    uint16_t slot;
    bool spectator;
    bool ready; /* for the coming heat, or on a cup's last podium for a rematch */
    bool away;  /* their connection is down, or they are sitting the heats out */
} Attendee;

/* What a room with heats is waiting for or showing, beyond the round's phase. */
typedef struct {
    bool lobby;    /* this is the warm-up before a cup, and it waits for people to be ready */
    bool untimed;  /* the lobby has no deadline yet, so the round's `phase_tick` means nothing */
    bool knockout; /* the last of each heat drops out */
    bool watching; /* the receiver has dropped out, and is shown this heat as a spectator is */
    /* The countdown phase begins with a flight over the course. Both are 0 if it does not. */
    uint32_t flight_start, flight_end;
    /* A cup's last podium turns into the ceremony at this tick, and that lasts until the round's
     * `phase_tick`. 0 if there is none. */
    uint32_t ceremony_start;
    uint16_t players, ready; /* the people who are waited for, and how many of them are ready */
    uint16_t total;          /* all the people, spectators included */
    uint8_t count;
    Attendee people[LISTED_PEOPLE_MAX]; /* in order of arrival */
    char link[LINK_SIZE];               /* to the server's site; may be empty */
} Gathering;

typedef struct {
    uint16_t slot;
    uint16_t place;                 /* in the cup, from 1; equal points share one */
    uint16_t points;                /* in a knockout, the heats survived */
    uint8_t out_in;                 /* the heat, from 1, in which they dropped out; or 0 */
    uint16_t places[CUP_HEATS_MAX]; /* in each heat; 0 if they were not in it */
} CupRow;

/* The two neighbours in a heat whose times were nearest. */
typedef struct {
    uint8_t heat; /* from 1; 0 while there is none */
    CourseHash course;
    char names[2][NAME_SIZE]; /* the faster first */
    uint32_t times_ms[2];
} ClosestFinish;

/* The present cup, as of its latest podium. All zero before the first. */
typedef struct {
    uint8_t heats; /* how many have been run */
    bool over;
    char courses[CUP_HEATS_MAX][NAME_SIZE]; /* of each heat */
    uint16_t total;                         /* how many rows there are in all */
    uint8_t count;
    CupRow rows[CUP_ROWS_MAX]; /* best first */
    CupRow own;                /* the receiver's; its place is 0 if it has none */
    ClosestFinish closest;
} CupTable;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_gathering(BitStream *bits, Gathering *gathering);
void serialize_cup_table(BitStream *bits, CupTable *table);
