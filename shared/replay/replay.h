/* A replay: a run's course, inputs and result, which is enough to simulate it again. */
#pragma once

#include "shared/base/replay_magic.h"
#include "shared/course/course.h"
#include "shared/course/geometry_builder.h"
#include "shared/course/level_writer.h"
#include "shared/crypto/identity.h"
#include "shared/platform/file_system.h"
#include "shared/replay/input_track.h"

#define REPLAY_SUFFIX ".hawser"

enum {
    REPLAY_FORMAT_SOLO = 1,
    REPLAY_FORMAT = 2, /* the newest, which is written only for teams */
    REPLAY_TICKS_MAX = 60 * 60 * TICK_HZ,
    REPLAY_BYTES_MAX = LEVEL_BYTES_MAX + (6 << 20), /* an hour takes at most 1.3 MB a seat */
};

/* Who a replay says made it. The inputs prove the time, but not this. */
typedef struct {
    char name[NAME_SIZE]; /* may be empty */
    PublicKey key;        /* all zero for none */
    bool bot;
    int64_t date; /* seconds since 1970; 0 if unknown */
} Author;

enum { AUTHORS_TEXT_SIZE = SEATS_MAX * (NAME_SIZE + 3) };

/* Their names, as in "Ann + Bo", leaving out those that are empty. Returns `out`. */
const char *authors_text(char out[AUTHORS_TEXT_SIZE], const Author *authors, int count);

typedef struct {
    Course *course;
    InputTrack track;
    Author authors[SEATS_MAX];        /* by seat */
    uint32_t physics;                 /* the ruleset that it was made under */
    Progress progress;                /* where it ends; it need not be finished */
    uint64_t hash;                    /* of the state there */
    uint32_t splits[CHECKPOINTS_MAX]; /* the clock in ms at each stage, up to progress.stage */
} Replay;

/* Plays a copy of `track` to the finish, or for `ticks` (at most REPLAY_TICKS_MAX), to find the
 * result. It retains `course`. Every seat gets `author`: set `authors` afterwards to tell a
 * team's members apart. */
Replay replay_create(const Course *course, const InputTrack *track, uint32_t ticks,
                     const Author *author);
/* Accepts one that is all zero, and leaves it so. */
void replay_destroy(Replay *replay);

/* Release the result's data with free. It changes nothing, so any thread may call it. */
Bytes replay_write(const Replay *replay);
/* The bytes need not be trusted. The claimed result is not checked: see replay_verify. Names are
 * plain text, but are not safe to use in a path. Failure leaves `replay` all zero. */
bool replay_read(Replay *replay, const uint8_t *bytes, size_t size, Error *error);
/* The same for one of the user's own files, which may be allowed a heavy course. */
bool replay_read_own(Replay *replay, const uint8_t *bytes, size_t size, Error *error);
/* An error names the file. */
bool replay_load(Replay *replay, const char *path, Error *error);

/* Simulates it again, into `state`. Fails, saying what differs, unless the result matches. */
bool replay_verify(const Replay *replay, RunState *state, Error *error);
