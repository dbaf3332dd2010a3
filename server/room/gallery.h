/* How every run looked in each recent tick in which somebody was fed. Kept once for the room, so
 * that a viewer needs to remember only which slots it was sent. */
#pragma once

#include "protocol/crowd.h"
#include "server/room/member.h"

enum { GALLERY_TICKS = BASELINE_AGE_MAX + 1 };

typedef struct {
    int32_t key;
    uint16_t slot;
} LineEntry;

/* Of a member with a run: what tells whether a viewer has more to hear of it. */
typedef struct {
    uint32_t serial, result_tick;
} Mark;

typedef struct {
    Mark *marks;      /* by slot, as of the present tick */
    Sighting *frames; /* GALLERY_TICKS rows, each indexed by slot */
    uint32_t capacity;
    /* The runs in a line along the course's longer axis: neighbours are found there. */
    LineEntry *line;
    uint32_t line_count, line_cast;
    bool upright;
} Gallery;

void gallery_create(Gallery *gallery, uint32_t capacity);
void gallery_destroy(Gallery *gallery);

/* Adds the room's present tick. */
void gallery_update(Room *room);

/* Indexed by slot, and meaningful for those that had a run at `tick`. */
const Sighting *gallery_frame(const Gallery *gallery, uint32_t tick);
/* Where in the line something at `sighting` would stand. */
uint32_t gallery_place_in_line(const Gallery *gallery, const Sighting *sighting);
