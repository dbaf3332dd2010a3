/* Records one room as segments. A tick costs it only a look at each run that is on air. */
#pragma once

#include "protocol/broadcast/segment.h"
#include "server/room/room_state.h"

typedef struct {
    Bytes bytes;
    Course *course; /* a reference */
    CourseHash meta;
} RecordedSegment;

void recorded_segment_clear(RecordedSegment *segment);

typedef struct Recorder Recorder;

/* At most `runs_max` runs are on air at a time. In a bigger room they are chosen again for each
 * segment: the best placed of those under way, and then of those that are over. */
Recorder *recorder_create(const Room *room, uint32_t runs_max);
/* It does not look at the room, which may be gone. */
void recorder_destroy(Recorder *recorder);

/* From the next segment on. */
void recorder_set_runs_max(Recorder *recorder, uint32_t runs_max);
/* Call it after each of the room's ticks. True if that ended a segment, which the caller clears. */
bool recorder_update(Recorder *recorder, RecordedSegment *ended);
/* Whether the unfinished segment has the run of a player who was there during it. */
bool recorder_holds_players(const Recorder *recorder);
