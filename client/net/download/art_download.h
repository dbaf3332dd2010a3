/* Gets what is cosmetic about a round's course: its meta file from the server, and then the art
 * that this names, from the disk or else from the server. Play waits for none of it. */
#pragma once

#include "client/net/download/download.h"
#include "shared/platform/job.h"

enum { CACHED_ART_FILES_MAX = 32 };

/* All zero is ready to use. */
typedef struct {
    bool asked;           /* for the meta file, in this round */
    Course *shown;        /* the course with all that has arrived, or NULL */
    CourseHash meta_hash; /* of the file that `shown` came from */
    Job *load;            /* reads the art from the disk, or checks a download of it */
} ArtDownload;

void art_download_destroy(ArtDownload *loader);

/* Call it on every update while `course` is the round's. */
void art_download_poll(ArtDownload *loader, Downloads *downloads, const Course *course);
/* Takes over a finished DOWNLOAD_META or DOWNLOAD_ART. `course` is the round's, or NULL. */
void art_download_receive(ArtDownload *loader, Downloads *downloads, const Course *course,
                          DownloadId id, Bytes bytes);

/* `course`, with whatever has arrived for it. */
const Course *art_download_course(const ArtDownload *loader, const Course *course);
