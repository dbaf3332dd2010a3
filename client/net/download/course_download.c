#include "client/net/download/course_download.h"

#include "protocol/codec/hints_codec.h"
#include "shared/base/memory.h"

#include <stdlib.h>

static CourseCache *cache_of(CourseDownload *loader)
{
    return loader->shared ? loader->shared : &loader->own;
}

void course_download_destroy(CourseDownload *loader)
{
    course_release(loader->given);
    course_cache_clear(&loader->own);
    free(loader->hints);
}

bool course_download_poll(CourseDownload *loader, Downloads *downloads, const Round *round,
                          Course **course, Error *error)
{
    const Download *download = &downloads->files[DOWNLOAD_COURSE];
    if (loader->given && course_hash_equal(loader->given->hash, round->hash)) {
        *course = course_retain(loader->given);
        downloads_cancel(downloads, DOWNLOAD_COURSE);
        return true;
    }
    switch (course_cache_find(cache_of(loader), round, course, error)) {
    case CACHE_HIT:
        downloads_cancel(downloads, DOWNLOAD_COURSE);
        if (loader->wants_hints && !downloads->narrow_path)
            downloads_begin(downloads, (DownloadId){DOWNLOAD_HINTS, round->hash});
        break;
    case CACHE_MISS:
        if (!download->active || !course_hash_equal(download->id.course, round->hash))
            downloads_begin(downloads, (DownloadId){DOWNLOAD_COURSE, round->hash});
        break;
    case CACHE_INVALID:
        return error_within(error, "the server's course \"%s\"", round->course);
    case CACHE_LOADING:
        break;
    }
    return true;
}

static void receive_hints(CourseDownload *loader, CourseHash course, Bytes bytes)
{
    Hints hints;
    if (!hints_decode(&hints, (ByteSpan){bytes.data, bytes.size}))
        return;
    if (!loader->hints)
        loader->hints = allocate(1, sizeof hints);
    *loader->hints = hints;
    loader->hints_course = course;
}

void course_download_receive(CourseDownload *loader, const Round *round, DownloadId id, Bytes bytes)
{
    /* An empty file means that the room had moved on. The next poll asks again. */
    const bool wanted = bytes.size > 0 && course_hash_equal(id.course, round->hash);
    if (wanted && id.kind == DOWNLOAD_COURSE) {
        course_cache_add(cache_of(loader), round, bytes);
        return;
    }
    if (wanted)
        receive_hints(loader, id.course, bytes);
    free(bytes.data);
}

const Hints *course_download_hints(const CourseDownload *loader, CourseHash course)
{
    return course_hash_equal(loader->hints_course, course) ? loader->hints : NULL;
}
