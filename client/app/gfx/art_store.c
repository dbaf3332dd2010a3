#include "client/app/gfx/art_store.h"

#include "shared/course/art/cover.h"
#include "shared/course/art/picture.h"

#include <stdio.h>
#include <stdlib.h>

/* A diagonal flip swaps a tile's sides, so the longer one counts both ways. */
static Bounds reach_of(const Art *art)
{
    Bounds reach = {{0, 0}, {0, 0}};
    for (const ArtTile *tile = art->tiles; tile != art->tiles + art->tile_count; tile++) {
        const double side = max_real(tile->size.x, tile->size.y);
        reach = bounds_union(reach, (Bounds){{tile->offset.x, tile->offset.y - side},
                                             {tile->offset.x + side, tile->offset.y}});
    }
    return reach;
}

static void load_art(void *data)
{
    LoadedArt *loaded = data;
    const Art *art = &loaded->art;
    if (!art_read(&loaded->art, loaded->course->art) || art->tile_count == 0) {
        error_set(&loaded->error, "it is damaged");
        return;
    }
    loaded->pixels = allocate(art->picture_count, sizeof *loaded->pixels);
    for (uint32_t i = 0; i < art->picture_count; i++) {
        loaded->pixels[i] = picture_decode(&art->pictures[i], &loaded->error);
        if (!loaded->pixels[i]) {
            error_set(&loaded->error, "picture %u cannot be decoded", i);
            return;
        }
    }
    loaded->covered = art_cover(art, &loaded->course->level.geometry);
    loaded->reach = reach_of(art);
}

static void clear_art(void *data)
{
    LoadedArt *loaded = data;
    for (uint32_t i = 0; loaded->pixels && i < loaded->art.picture_count; i++)
        free(loaded->pixels[i]);
    free(loaded->pixels);
    free(loaded->covered);
    art_destroy(&loaded->art);
    course_release(loaded->course);
}

void art_store_clear(ArtStore *store)
{
    job_release(&store->load);
    *store = (ArtStore){.generation = store->generation + 1};
}

static void start_load(ArtStore *store, const Course *course)
{
    static const JobKind kind = {load_art, clear_art, .low_priority = true};
    art_store_clear(store);
    store->course = course->hash;
    store->art = course->art_hash;
    LoadedArt *loaded = allocate(1, sizeof *loaded);
    loaded->course = course_retain(course);
    store->load = job_start(&kind, loaded);
}

const LoadedArt *art_store_find(ArtStore *store, const Course *course)
{
    if (!store || !course->art.data)
        return NULL;
    if (!course_hash_equal(store->course, course->hash) ||
        !course_hash_equal(store->art, course->art_hash))
        start_load(store, course);
    store->loaded = job_result(store->load);
    if (store->loaded && store->loaded->error.text[0]) {
        fprintf(stderr, "warning: the art of \"%s\" is left out: %s\n", course->name,
                store->loaded->error.text);
        store->loaded = NULL;
        job_release(&store->load);
    }
    return store->drawable ? store->loaded : NULL;
}
