/* Arrivals: tells who has joined or left a room, from one list of its people to the next. */
#pragma once

#include "protocol/codec/cup_messages.h"
#include "protocol/codec/room_messages.h"

typedef struct {
    uint16_t slot;
    char name[NAME_SIZE]; /* empty until it has arrived */
    bool unannounced;
} KnownPerson;

/* All zero knows nobody, and takes its first list for those who were there already. */
typedef struct {
    KnownPerson people[LISTED_PEOPLE_MAX];
    int count;
    bool crowded; /* the last list left some out, so one who is new to the next may be no newcomer */
} Arrivals;

enum { ARRIVAL_TEXT_SIZE = NAME_SIZE + 32 };

/* Writes the next announcement, if there is one: call it until there is none. `names` are those of
 * the gathering's people. */
bool arrivals_next(Arrivals *arrivals, const Gathering *gathering, const PlayerInfo *names,
                   char text[ARRIVAL_TEXT_SIZE]);
