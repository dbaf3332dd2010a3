/* Which other runs a viewer is sent. Choosing costs the same however full the room is. */
#pragma once

#include "server/room/member.h"

/* Those who stay keep their order, which is what makes a crowd cheap to code. */
typedef struct {
    uint32_t count;
    uint16_t slots[OTHERS_MAX];
} SlotList;

/* Drops those without a run, fills up with the nearest to `focus`, and swaps those far off for
 * nearer ones. `focus` is never in the list, and may be NULL. */
void interest_update(SlotList *interest, const Room *room, const Member *focus);
