/* The records that the player's own server has saved, read in the background. */
#pragma once

#include "shared/platform/job.h"
#include "shared/replay/replay.h"

typedef struct {
    CourseHash course;
    char course_name[NAME_SIZE];
    Author author;
    char names[AUTHORS_TEXT_SIZE]; /* of the player, or of all the team */
    uint32_t time_ms, place;
    char *replay_path;
} SavedRecord;

typedef struct {
    SavedRecord *items; /* course by course, people before bots, fastest first */
    size_t count, capacity;
    bool ok; /* having no records yet is no failure */
    Error error;
} SavedRecords;

/* The job's result is a SavedRecords, with the top of each leaderboard. */
Job *saved_records_load(void);
