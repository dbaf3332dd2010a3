#include "client/net/download/art_download.h"

#include "client/net/download/disk_cache.h"
#include "shared/course/art/art.h"
#include "shared/course/meta.h"

#include <stdlib.h>

static const DiskCache saved_art = {"art", ".art", CACHED_ART_FILES_MAX, ART_BYTES_MAX};

typedef struct {
    CourseHash hash;
    bool downloaded;
    Bytes bytes; /* emptied unless they have that hash */
} ArtFile;

static void load_file(void *data)
{
    ArtFile *file = data;
    if (!file->downloaded) {
        file->bytes = disk_cache_read(&saved_art, file->hash);
    } else if (file->bytes.size <= ART_BYTES_MAX &&
               course_hash_equal(course_hash_of(file->bytes.data, file->bytes.size), file->hash)) {
        disk_cache_save(&saved_art, file->hash, file->bytes);
    } else {
        free(file->bytes.data);
        file->bytes = (Bytes){0};
    }
}

static void clear_file(void *data)
{
    const ArtFile *file = data;
    free(file->bytes.data);
}

static void start_load(ArtDownload *loader, Bytes downloaded)
{
    static const JobKind kind = {load_file, clear_file, .ordered = true, .low_priority = true};
    ArtFile *file = allocate(1, sizeof *file);
    *file = (ArtFile){loader->shown->art_hash, downloaded.size > 0, downloaded};
    job_release(&loader->load);
    loader->load = job_start(&kind, file);
}

static void show(ArtDownload *loader, Course *course)
{
    course_release(loader->shown);
    loader->shown = course;
}

static bool lacks_art(const ArtDownload *loader)
{
    return loader->shown && course_names_art(loader->shown) && !loader->shown->art.data;
}

/* A download that is not the art is dropped, and the next round asks again. */
static void take_load(ArtDownload *loader, Downloads *downloads)
{
    ArtFile *file = job_result(loader->load);
    if (!file || !loader->shown)
        return;
    if (file->bytes.data) {
        Course *course = course_derive(loader->shown);
        course->art = file->bytes;
        file->bytes = (Bytes){0};
        show(loader, course);
    } else if (!file->downloaded) {
        downloads_begin(downloads, (DownloadId){DOWNLOAD_ART, loader->shown->hash});
    }
    job_release(&loader->load);
}

void art_download_destroy(ArtDownload *loader)
{
    job_release(&loader->load);
    course_release(loader->shown);
    *loader = (ArtDownload){0};
}

void art_download_poll(ArtDownload *loader, Downloads *downloads, const Course *course)
{
    if (loader->shown && !course_hash_equal(loader->shown->hash, course->hash)) {
        art_download_destroy(loader);
        downloads_cancel(downloads, DOWNLOAD_ART);
    }
    if (downloads->narrow_path)
        return;
    if (!loader->asked)
        downloads_begin(downloads, (DownloadId){DOWNLOAD_META, course->hash});
    loader->asked = true;
    take_load(loader, downloads);
}

/* A course's art can change while its hash stays, so each round's meta file is compared. */
static void receive_meta(ArtDownload *loader, Downloads *downloads, const Course *course,
                         Bytes bytes)
{
    const CourseHash hash = course_hash_of(bytes.data, bytes.size);
    if (!loader->shown || !course_hash_equal(hash, loader->meta_hash)) {
        job_release(&loader->load);
        downloads_cancel(downloads, DOWNLOAD_ART);
        loader->meta_hash = hash;
        show(loader, course_meta_read(course, bytes));
    }
    if (lacks_art(loader) && !loader->load && !downloads->files[DOWNLOAD_ART].active)
        start_load(loader, (Bytes){0});
}

void art_download_receive(ArtDownload *loader, Downloads *downloads, const Course *course,
                          DownloadId id, Bytes bytes)
{
    const bool wanted = bytes.size > 0 && course && course_hash_equal(id.course, course->hash);
    if (wanted && id.kind == DOWNLOAD_ART && lacks_art(loader)) {
        start_load(loader, bytes);
        return;
    }
    if (wanted && id.kind == DOWNLOAD_META && bytes.size <= META_BYTES_MAX)
        receive_meta(loader, downloads, course, bytes);
    free(bytes.data);
}

const Course *art_download_course(const ArtDownload *loader, const Course *course)
{
    return course && loader->shown && course_hash_equal(loader->shown->hash, course->hash)
               ? loader->shown
               : course;
}
