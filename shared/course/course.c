#include "shared/course/course.h"

#include "shared/base/memory.h"
#include "shared/course/device_builder.h"
#include "shared/course/geometry_builder.h"
#include "shared/course/level_writer.h"
#include "shared/course/moving_builder.h"
#include "shared/course/range.h"
#include "shared/course/state_size.h"
#include "shared/course/task_validation.h"
#include "shared/sim/race/triggers.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* The count is outside the Course, so that a reader of a const one can take a reference. */
typedef struct CourseBlock {
    Course course;
    _Atomic uint32_t references;
    Course *base; /* owns the level, unless it is NULL */
} CourseBlock;

Course *course_create(void)
{
    CourseBlock *block = allocate(1, sizeof *block);
    block->references = 1;
    block->course.block = block;
    return &block->course;
}

Course *course_derive(const Course *base)
{
    Course *course = course_create();
    CourseBlock *block = course->block;
    *course = *base;
    course->block = block;
    course->art = (Bytes){0};
    block->base = course_retain(base);
    return course;
}

Course *course_retain(const Course *course)
{
    course->block->references++;
    return &course->block->course;
}

void course_release(Course *course)
{
    if (!course || --course->block->references > 0)
        return;
    if (course->block->base) {
        course_release(course->block->base);
    } else {
        geometry_destroy(&course->level.geometry);
        devices_destroy(&course->level.devices);
        moving_parts_destroy(&course->level.moving);
    }
    free(course->art.data);
    free(course->block);
}

bool ruleset_check(uint32_t ruleset, Error *error)
{
    return ruleset <= RULESET_LATEST ||
           error_set_code(
               error, ERROR_UNSUPPORTED,
               "it needs ruleset %u, and the latest that this Hawser has is %d: upgrade Hawser",
               ruleset, RULESET_LATEST);
}

bool course_tune(Course *course, const char *name, double value, Error *error)
{
    const TuningKey *key = tuning_find(kit_game(course->level.kit), name);
    if (!key)
        return error_set(error, "there is no tuning key \"%s\": \"hawser-cli tuning\" lists them",
                         name);
    return range_check(name, value, (Range){key->min, key->max, key->whole}, error) &&
           tuning_set(&course->level.tuning, key, value);
}

/* Where a racer is once the first step has pushed it off the floor or wall that it spawned on. */
static Vec2 settled_start(const Geometry *geometry, Vec2 pos)
{
    Vec2 vel = {0, 0};
    ShapeCache nearby;
    shape_cache_gather(&nearby, geometry, bounds_around(pos, RACER_RADIUS));
    mover_move(&(Mover){&pos, &vel, RACER_RADIUS, 0}, &nearby, pos);
    return pos;
}

static bool check_start(const Geometry *geometry, Vec2 start, Error *error)
{
    const Cast from_first_seat = {geometry->start, {1, 0}, start.x - geometry->start.x, 0};
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, start, 0))
        return error_set(error, "the start is inside a solid: move it into the open");
    const Vec2 settled = settled_start(geometry, start);
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, settled, RACER_RADIUS))
        return error_set(error, "the start is wedged inside solids: a racer needs a gap one tile "
                                "wide, so move it into the open");
    if (!geometry_is_clear(geometry, 1 << ROLE_HAZARD, settled, RACER_RADIUS))
        return error_set(error, "the start touches a hazard: move them apart");
    if (from_first_seat.range > 0 &&
        geometry_cast(geometry, ROLES_BLOCKING, &from_first_seat).shape)
        return error_set(error,
                         "a wall parts it from the first seat: move the start into the open");
    return true;
}

static bool check_race(const Level *level, Error *error)
{
    const Geometry *geometry = &level->geometry;
    if (!geometry_next(geometry, 1 << ROLE_FINISH, geometry->bounds, &(uint32_t){0}))
        return error_set(error, "no finish: give one object the class \"finish\"");
    for (int seat = 0; seat < level_seats(level); seat++)
        if (!check_start(geometry, seat_start(level, seat), error))
            return seat > 0 && error_within(error, "seat %d, which starts %g m to the right", seat,
                                            seat * SEAT_SPACING);
    return state_size_check(level, error);
}

bool course_finalize(Course *course, Error *error)
{
    const Level *level = &course->level;
    const char *conflict = tuning_conflict(&level->tuning);
    if (conflict)
        return error_set(error, "%s: change one of them", conflict);
    if (kit_game(level->kit) == GAME_RACE && !check_race(level, error))
        return false;
    if (level->task.drawn && !task_validate(level, NULL, error))
        return false;
    if (sodium_init() < 0)
        return error_set(error, "libsodium could not start");

    course->hash = level_hash(level);
    return true;
}

CourseHash level_hash(const Level *level)
{
    size_t size = 0;
    uint8_t *bytes = level_bytes_write(level, &size);
    const CourseHash hash = course_hash_of(bytes, size);
    free(bytes);
    return hash;
}

CourseHash course_hash_of(const uint8_t *bytes, size_t size)
{
    CourseHash hash;
    crypto_generichash_blake2b(hash.bytes, COURSE_HASH_SIZE, bytes, size, NULL, 0);
    return hash;
}

bool course_hash_equal(CourseHash a, CourseHash b)
{
    return memcmp(a.bytes, b.bytes, COURSE_HASH_SIZE) == 0;
}

const char *course_hash_text(char out[COURSE_HASH_TEXT_SIZE], CourseHash hash)
{
    return sodium_bin2hex(out, COURSE_HASH_TEXT_SIZE, hash.bytes, COURSE_HASH_SIZE);
}

bool course_hash_parse(CourseHash *hash, const char *text)
{
    const size_t length = strlen(text);
    return length == COURSE_HASH_TEXT_SIZE - 1 &&
           sodium_hex2bin(hash->bytes, COURSE_HASH_SIZE, text, length, NULL, NULL, NULL) == 0;
}
