/* Downloads the replay behind a time on the board, and again whenever that time changes. */
#pragma once

#include "client/net/download/download.h"
#include "shared/platform/job.h"
#include "shared/replay/replay.h"

/* All zero has none. */
typedef struct {
    CourseHash course;
    uint32_t asked_ms; /* the time on the board when it was last requested */
    Replay replay;
    Job *check;        /* verifies one that has arrived; or NULL */
    uint32_t rejected; /* how many were false */
} ReplayDownload;

void replay_download_destroy(ReplayDownload *download);

/* Returns the verified replay `id`, a DOWNLOAD_RECORD or DOWNLOAD_BEST, or NULL while there is
 * none. */
const Replay *replay_download_poll(ReplayDownload *download, Downloads *downloads, DownloadId id,
                                   const Board *board);
/* The same for any replay whose time is known. With a time of 0, nothing is requested. */
const Replay *replay_download_poll_time(ReplayDownload *download, Downloads *downloads,
                                        DownloadId id, uint32_t time_ms);
/* Takes over a finished download. */
void replay_download_receive(ReplayDownload *download, DownloadId id, Bytes bytes);
/* Makes the next poll request it again. */
void replay_download_retry(ReplayDownload *download);
