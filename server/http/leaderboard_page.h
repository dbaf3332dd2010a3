/* The leaderboards, as HTML that needs no other file. */
#pragma once

#include "server/monitor/status.h"
#include "shared/store/store.h"

#include <stdio.h>

/* One course's page, or with NULL the front page. `shown` is how many records it holds. */
bool leaderboard_page_write(FILE *file, const ServerStatus *status, RecordStore *store,
                            const CourseHash *course, size_t *shown, Error *error);
