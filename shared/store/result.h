/* A stored result: one run that a room kept, finished or not. Unlike a record, it is never beaten
 * or replaced. */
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
    /* These are 0 where there is none. */
    int64_t cup;   /* when the cup's first heat started, which tells a room's cups apart */
    uint32_t heat; /* within the cup, from 1 */
    uint32_t place, points;
    bool has_replay;
    ReplayDigest replay;
} StoredResult;

ReplayDigest replay_digest(Bytes replay);

/* The player in `seat`, as a replay names them. */
Author result_author(const StoredResult *result, int seat);
/* The highest of its players' drivers. */
Driver result_driver(const StoredResult *result);
