/* Cups: points, knockouts and the table. */
#pragma once

#include "server/room/room_state.h"

enum { CUP_SIZE = 4 };

bool cup_is_knockout(const Room *room);
/* How many heats it has. A knockout's number changes as racers come and go. */
uint8_t cup_size(const Room *room);
/* False for those whom a knockout has put out, or who came after it began. */
bool cup_admits(const Member *member);
/* Whether a knockout under way has lost all its racers but one, between two heats. */
bool cup_is_deserted(const Room *room);

/* During a warm-up, with the number of those who want to race. */
void cup_expect(Room *room, uint32_t racers);
/* When a heat's entrants are known. */
void cup_begin_heat(Room *room);
/* At the podium, once the heat's places are final. */
void cup_score_heat(Room *room);
/* Once a tick. */
void cup_update(Room *room);
/* Forgets the cup, so that the next heat is the first of another. */
void cup_reset(Room *room);

/* Those in the table, best first. `order` must have space for every member. Returns how many. */
uint16_t cup_order(const Room *room, Member **order);
/* The table, from the member's side. */
CupTable cup_table(const Member *member);
