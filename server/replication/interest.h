/* Interest management: which other runs a client is sent. Choosing them costs the same however full
 * the room is. */
#pragma once

#include "server/replication/snapshot_history.h"

/* Drops slots without a run, fills up with the runs nearest to `focus`, and swaps distant runs for
 * nearer ones. `focus` is never in the list, and may be NULL. */
void interest_update(SlotList *interest, const Room *room, const SnapshotHistory *history,
                     const Member *focus);
