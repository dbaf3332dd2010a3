#include "server/room/gallery.h"

#include "server/room/room.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { LINE_EVERY = TICK_HZ / 4 };

void gallery_create(Gallery *gallery, uint32_t capacity)
{
    *gallery = (Gallery){.frames = allocate((size_t)GALLERY_TICKS * capacity, sizeof(Sighting)),
                         .marks = allocate(capacity, sizeof(Mark)),
                         .line = allocate(capacity, sizeof(LineEntry)),
                         .capacity = capacity};
}

void gallery_destroy(Gallery *gallery)
{
    free(gallery->frames);
    free(gallery->marks);
    free(gallery->line);
}

static Sighting *frame_at(const Gallery *gallery, uint32_t tick)
{
    return &gallery->frames[(size_t)(tick % GALLERY_TICKS) * gallery->capacity];
}

const Sighting *gallery_frame(const Gallery *gallery, uint32_t tick)
{
    return frame_at(gallery, tick);
}

static int32_t key_of(const Gallery *gallery, const Sighting *sighting)
{
    return gallery->upright ? sighting->y : sighting->x;
}

static int compare_entries(const void *left, const void *right)
{
    const LineEntry *a = left;
    const LineEntry *b = right;
    return a->key != b->key ? a->key - b->key : a->slot - b->slot;
}

static void form_line(Room *room, const Sighting *frame)
{
    Gallery *gallery = &room->gallery;
    const Bounds bounds = room_level(room)->geometry.bounds;
    gallery->upright = bounds.max.y - bounds.min.y > bounds.max.x - bounds.min.x;
    gallery->line_count = 0;
    gallery->line_cast = room->cast;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const uint16_t slot = room->members[i]->badge.slot;
        if (room->members[i]->has_run)
            gallery->line[gallery->line_count++] = (LineEntry){key_of(gallery, &frame[slot]), slot};
    }
    qsort(gallery->line, gallery->line_count, sizeof(LineEntry), compare_entries);
}

void gallery_update(Room *room)
{
    Gallery *gallery = &room->gallery;
    const Level *level = room_level(room);
    Sighting *frame = frame_at(gallery, room->tick);
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (!member->has_run)
            continue;
        Pose pose = game_pose(run_guess(&member->run, level, room->tick), level);
        pose.jumps += member->runs_begun;
        frame[member->badge.slot] = sighting_of(member->badge.slot, &pose);
        gallery->marks[member->badge.slot] = (Mark){member->serial, member->result_tick};
    }
    if (gallery->line_cast != room->cast || room->tick % LINE_EVERY == 0)
        form_line(room, frame);
}

uint32_t gallery_place_in_line(const Gallery *gallery, const Sighting *sighting)
{
    const LineEntry wanted = {key_of(gallery, sighting), sighting->slot};
    uint32_t low = 0;
    for (uint32_t high = gallery->line_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (compare_entries(&gallery->line[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
