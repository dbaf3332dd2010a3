/* A course: a level with its name, hash and hints. It is reference counted. */
#pragma once

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/warnings.h"
#include "shared/course/credits.h"
#include "shared/course/hints.h"
#include "shared/course/look.h"
#include "shared/sim/level.h"

enum { COURSE_HASH_SIZE = 16, COURSE_HASH_TEXT_SIZE = 2 * COURSE_HASH_SIZE + 1, TITLE_SIZE = 65 };

/* BLAKE2b of the level's canonical bytes: all that affects play, and nothing cosmetic. */
typedef struct {
    uint8_t bytes[COURSE_HASH_SIZE];
} CourseHash;

typedef struct {
    Level level;
    CourseHash hash;
    char name[NAME_SIZE]; /* a built-in's name, or a file's without folder and extension */
    char title[TITLE_SIZE];
    Warnings warnings; /* from its import */
    Hints hints;
    Look look;
    Credits credits;
    Bytes art;           /* its art file (art/art.h); empty if it has none, or none has arrived */
    CourseHash art_hash; /* of that file; all zero if it has none */
    struct CourseBlock *block; /* the allocation that holds the course and its reference count */
} Course;

/* An empty course with one reference. */
Course *course_create(void);
/* A course that shares the level of `base`, so that its cosmetic members can be changed while
 * others use `base`. It starts without art. */
Course *course_derive(const Course *base);
/* Takes another reference. Any thread may retain or release a course. */
Course *course_retain(const Course *course);
/* Drops a reference, and frees the course with the last one. Accepts NULL. */
void course_release(Course *course);

/* Fails, telling the user to upgrade, if a file names a later ruleset than this program has. */
bool ruleset_check(uint32_t ruleset, Error *error);

/* Sets one tuning value. Fails, naming the key, if the level's game lacks it or it is out of range.
 */
bool course_tune(Course *course, const char *name, double value, Error *error);

/* Checks that the level can be played, and sets the hash. Call it again after changing tuning. */
bool course_finalize(Course *course, Error *error);

CourseHash level_hash(const Level *level);
/* Of a level's bytes, or of a file that goes with a course. */
CourseHash course_hash_of(const uint8_t *bytes, size_t size);
bool course_hash_equal(CourseHash a, CourseHash b);
/* Lower-case hexadecimal. Returns `out`. */
const char *course_hash_text(char out[COURSE_HASH_TEXT_SIZE], CourseHash hash);
/* Fails unless `text` is one whole hash in hexadecimal. */
bool course_hash_parse(CourseHash *hash, const char *text);
