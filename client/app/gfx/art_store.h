/* The art of the course that is being drawn, decoded by a job. It needs no window: window.h takes
 * the pictures from it, a little each frame. */
#pragma once

#include "shared/course/art/art.h"
#include "shared/course/course.h"
#include "shared/platform/job.h"

typedef struct LoadedArt {
    Course *course; /* holds the file */
    Art art;
    uint8_t **pixels; /* of each picture, until the window has taken them */
    bool *covered;    /* for each of the level's shapes, whether the art shows it */
    Bounds reach;     /* of any tile from its cell's bottom left corner */
    Error error;      /* its text is empty if the art can be drawn */
} LoadedArt;

/* All zero is empty. */
typedef struct ArtStore {
    CourseHash course, art; /* what was last asked for */
    Job *load;
    LoadedArt *loaded;   /* NULL until the job is done, or if it failed */
    uint32_t generation; /* rises whenever `loaded` is dropped */
    bool drawable;       /* the window sets it, once it has every picture */
} ArtStore;

/* The course's art, or NULL while there is none to draw. It never waits. `store` may be NULL. */
const LoadedArt *art_store_find(ArtStore *store, const Course *course);
void art_store_clear(ArtStore *store);
