#include "client/net/download/course_cache.h"

#include "client/net/download/disk_cache.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"

#include <stdlib.h>

static const DiskCache saved_courses = {"courses", ".course", CACHED_COURSES_MAX, LEVEL_BYTES_MAX};

/* The data of a job that reads, parses or saves a course. */
typedef struct {
    Round round; /* gives the hash, and the server's name and title for it */
    Bytes bytes;
    bool downloaded;
    Course *course;
    Error error;
} CourseFile;

static void clear_file(void *data)
{
    CourseFile *file = data;
    free(file->bytes.data);
    course_release(file->course);
}

static Job *start_job(const JobKind *kind, const Round *round, Bytes downloaded)
{
    CourseFile *file = allocate(1, sizeof *file);
    *file = (CourseFile){*round, downloaded, .downloaded = downloaded.size > 0};
    return job_start(kind, file);
}

static void parse_course(void *data)
{
    CourseFile *file = data;
    if (!course_hash_equal(course_hash_of(file->bytes.data, file->bytes.size), file->round.hash)) {
        error_set(&file->error, "what arrived does not match its hash");
        return;
    }
    Course *course = file->course =
        level_bytes_read(file->bytes.data, file->bytes.size, &file->error);
    if (course) {
        text_copy(course->name, sizeof course->name, file->round.course);
        text_copy(course->title, sizeof course->title, file->round.title);
    }
}

static void read_course(void *data)
{
    CourseFile *file = data;
    file->bytes = disk_cache_read(&saved_courses, file->round.hash);
    if (file->bytes.data)
        parse_course(file);
}

static void save_course(void *data)
{
    const CourseFile *file = data;
    disk_cache_save(&saved_courses, file->round.hash, file->bytes);
}

static const JobKind reading = {.work = read_course, .clear = clear_file};
static const JobKind parsing = {.work = parse_course, .clear = clear_file};
static const JobKind saving = {.work = save_course, .clear = clear_file, .ordered = true};

static void clear_entry(CourseCacheEntry *entry)
{
    job_release(&entry->load);
    course_release(entry->course);
    *entry = (CourseCacheEntry){0};
}

void course_cache_clear(CourseCache *cache)
{
    for (int i = 0; i < LOADED_COURSES_MAX; i++)
        clear_entry(&cache->entries[i]);
}

/* A new entry replaces the oldest, and is either a built-in course or starts to be read. */
static CourseCacheEntry *entry_for(CourseCache *cache, const Round *round)
{
    for (int i = 0; i < LOADED_COURSES_MAX; i++)
        if (cache->entries[i].used && course_hash_equal(cache->entries[i].hash, round->hash))
            return &cache->entries[i];
    CourseCacheEntry *entry = &cache->entries[cache->added++ % LOADED_COURSES_MAX];
    clear_entry(entry);
    *entry = (CourseCacheEntry){.used = true, .hash = round->hash};
    Course *builtin = catalogue_builtin(round->course);
    if (builtin && course_hash_equal(builtin->hash, round->hash))
        entry->course = course_retain(builtin);
    else
        entry->load = start_job(&reading, round, (Bytes){0});
    course_release(builtin);
    return entry;
}

/* Fails if a download turned out not to be the course. */
static bool take_load(CourseCacheEntry *entry, Error *error)
{
    CourseFile *file = job_result(entry->load);
    if (!file)
        return true;
    const bool invalid = file->downloaded && !file->course;
    if (invalid)
        *error = file->error;
    if (file->downloaded && file->course) {
        Job *save = start_job(&saving, &file->round, file->bytes);
        job_release(&save);
        file->bytes = (Bytes){0};
    }
    entry->course = file->course;
    file->course = NULL;
    job_release(&entry->load);
    return !invalid;
}

CacheOutcome course_cache_find(CourseCache *cache, const Round *round, Course **course,
                               Error *error)
{
    CourseCacheEntry *entry = entry_for(cache, round);
    if (!take_load(entry, error))
        return CACHE_INVALID;
    if (!entry->course)
        return entry->load ? CACHE_LOADING : CACHE_MISS;
    *course = course_retain(entry->course);
    return CACHE_HIT;
}

void course_cache_add(CourseCache *cache, const Round *round, Bytes bytes)
{
    CourseCacheEntry *entry = entry_for(cache, round);
    if (entry->course || entry->load) /* another session was quicker */
        free(bytes.data);
    else
        entry->load = start_job(&parsing, round, bytes);
}
