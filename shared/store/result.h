/* A stored result: one run that a room kept, finished or not. Unlike a record, it is never beaten.
 * A heat is the results that share a `cup` and a `heat`. */
#pragma once

#include "shared/replay/driver.h"
#include "shared/replay/replay.h"

typedef enum {
    ENDING_FINISHED,
    ENDING_RESTARTED,
    ENDING_LEFT,
    ENDING_DISCONNECTED,
    ENDING_HEAT_CLOSED,
    ENDING_ROOM_MOVED_ON, /* to a heat, or to another round */
    ENDING_SERVER_STOPPED,
    ENDING_COUNT,
} Ending;

/* Stores keep these, so they must never change. */
extern const char *const ending_names[ENDING_COUNT];

typedef struct {
    char name[NAME_SIZE];
    PublicKey key;
    Driver driver;
} ResultPlayer;

/* Names a replay by its bytes, so that it means the same in every copy of a store. */
typedef struct {
    uint8_t bytes[16];
} ReplayDigest;

typedef struct {
    int64_t id; /* rises with each result, and is never reused */
    char room[NAME_SIZE];
    CourseHash course;
    char course_name[NAME_SIZE];
    int player_count;
    ResultPlayer players[SEATS_MAX]; /* by seat */
    Ending ending;
    uint32_t time_ms;      /* the run's clock where it ended */
    uint32_t ticks, stage; /* as in Progress */
    uint64_t hash;         /* of the state there */
    int64_t started, date; /* when it began and ended, in seconds since 1970 */
    bool is_private;       /* it was run behind a password, so sites do not list it */
    /* These are 0 outside a heat. */
    int64_t cup;   /* tells cups apart, whatever their room or server */
    uint32_t heat; /* within the cup, from 1 */
    /* These are 0 unless the heat reached its podium. */
    uint32_t entrants;              /* how many runs the heat had */
    uint32_t cup_size;              /* in heats, as it stood after this one */
    uint32_t place, points;         /* in the heat; 0 for one who left before the end */
    uint32_t cup_place, cup_points; /* after the heat */
    bool leads_heat;                /* it is the one result that stands for its heat: the first */
    bool leads_cup;                 /* the same for a cup, among those of its last heat */
    bool has_replay;
    ReplayDigest replay;
} StoredResult;

/* A value for `cup`: the date, and then five random digits. Spreadsheets keep all fifteen. */
int64_t result_new_cup(int64_t date);

/* For reading a store. A later Hawser's word gives ENDING_ROOM_MOVED_ON, or DRIVER_BOT. */
Ending ending_of_name(const char *name);
Driver driver_of_name(const char *name);

ReplayDigest replay_digest(Bytes replay);

enum { DIGEST_NAME_SIZE = 2 * sizeof(ReplayDigest) + sizeof REPLAY_SUFFIX };

/* The name of its file, in a data folder and under a site's "replays/". Returns `out`. */
const char *replay_digest_name(char out[DIGEST_NAME_SIZE], ReplayDigest digest);
/* Fails unless replay_digest_name would give this very name. */
bool replay_digest_parse(const char *name, ReplayDigest *digest);

/* Its players' names, as in "Ann + Bo". Returns `out`. */
const char *result_names(char out[AUTHORS_TEXT_SIZE], const StoredResult *result);

/* The player in `seat`, as a replay names them. */
Author result_author(const StoredResult *result, int seat);
/* The highest of its players' drivers. */
Driver result_driver(const StoredResult *result);
