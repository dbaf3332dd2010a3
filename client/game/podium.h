/* Places and cup leaders, for the podium and the finish card. */
#pragma once

#include "protocol/codec/cup_messages.h"
#include "protocol/codec/room_messages.h"

enum { PODIUM_PLACES = 3 };

/* How many of the leaders stand on a step: the finishers in the first three places, ties included.
 */
int podium_step_count(const Standings *standings);

/* Writes the slots of those who share the cup's lead, of the racers that the standings name, and
 * returns how many there are. */
int podium_cup_leaders(const Standings *standings, uint16_t slots[LEADERS_MAX + 2]);

/* The place in the heat of the receiver's finish. 0 if that run was practice, or is not ranked yet.
 */
uint32_t podium_own_place(const Round *round, const Standings *standings, uint32_t run_start);

/* "1st", "12th", "23rd". Returns `out`. */
enum { ORDINAL_SIZE = 16 };
const char *podium_ordinal(char out[ORDINAL_SIZE], uint32_t place);

/* Whether the table shows that player as having dropped out of a knockout. */
bool podium_is_out(const CupTable *cup, uint16_t slot);
