/* Personal bests: the user's fastest run on each course, as replay files in their data folder. */
#pragma once

#include "shared/platform/job.h"
#include "shared/replay/replay.h"

/* Named by the course's hash, which covers its ruleset, so new physics overwrites nothing. */
bool personal_bests_path(char out[PATH_SIZE], CourseHash course, Error *error);

/* Leaves `replay` all zero if there is none, which is no failure. Nothing is verified. */
bool personal_bests_load(Replay *replay, CourseHash course, Error *error);

/* Makes a finished run the course's best, unless a sound file there is at least as fast. */
bool personal_bests_save(const Replay *replay, Error *error);

typedef struct {
    char path[PATH_SIZE];
    char title[TITLE_SIZE]; /* of the course, or else its name */
    CourseHash course;
    uint32_t time_ms;
    int64_t date; /* as in Author */
} BestEntry;

/* The finished replays in the folder that can be read, newest first. Release with free. */
BestEntry *personal_bests_list(size_t *count);

typedef struct {
    BestEntry *entries;
    size_t count, capacity;
} BestList;

/* Makes that list without blocking. The job's result is a BestList, which the job owns. */
Job *personal_bests_start_listing(void);
