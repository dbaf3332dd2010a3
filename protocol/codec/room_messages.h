/* The messages about a room's competition: rounds, standings, results and leaderboards. */
#pragma once

#include "protocol/codec/outfit.h"
#include "shared/course/course.h"
#include "shared/replay/save_outcome.h"
#include "shared/sim/input.h"

typedef enum {
    PHASE_OPEN,      /* a room without heats: start and restart at will */
    PHASE_WARMUP,    /* all practise the coming course; the countdown begins by `phase_tick` */
    PHASE_COUNTDOWN, /* the heat starts at `phase_tick` */
    PHASE_HEAT,      /* it closes by `phase_tick` */
    PHASE_PODIUM,    /* the next round begins at `phase_tick` */
    PHASE_COUNT,
} Phase;

/* One course's turn in a room. */
typedef struct {
    char room[NAME_SIZE];
    uint8_t number; /* changes with each round; runs of earlier ones are over */
    CourseHash hash;
    char course[NAME_SIZE];
    Phase phase;
    uint32_t phase_tick;
    uint32_t heat_start;    /* from the countdown on */
    bool entrant;           /* whether the receiver is in the heat */
    uint8_t heat, cup_size; /* heat N of M, from 1; both 0 without heats */
    char title[TITLE_SIZE]; /* of the course */
    bool
        host_starts; /* since protocol 2: the warm-up has no timer, and lasts until the host says */
} Round;

/* Who holds a slot. */
typedef struct {
    uint16_t slot;
    bool bot;
    char name[NAME_SIZE];
    Outfit outfit; /* since protocol 2; the team messages leave it out */
} PlayerInfo;

/* The others of a player's team, in the order of their seats. */
typedef struct {
    uint8_t count;
    uint16_t slots[SEATS_MAX - 1];
} Partners;

typedef struct {
    uint16_t slot;
    uint16_t place; /* from 1; equal times share one. 0: not ranked */
    bool finished;
    uint32_t time_ms;  /* if finished: in this heat, or the best of an open round */
    uint8_t stage;     /* of the run in progress */
    uint16_t points;   /* in the cup; at the podium, this heat's are included */
    Partners partners; /* since protocol 2; a team has one standing among the leaders */
} Standing;

typedef struct {
    uint32_t tick;
    uint16_t ranked; /* how many there are in all */
    uint8_t count;
    Standing leaders[LEADERS_MAX];
    Standing followed; /* the receiver's own, or that of the run it follows */
    /* At the podium: who has the most points. NO_SLOT otherwise. */
    uint16_t cup_leader, cup_points;
    /* Who is watching the receiver: how many, and the slots of the first WATCHERS_MAX. */
    uint16_t watcher_count, watchers[WATCHERS_MAX];
} Standings;

typedef struct {
    Round round;
    Standings podium; /* in PHASE_PODIUM */
} RoundUpdate;

enum { PLAYER_INFOS_MAX = 24 };

typedef struct {
    uint8_t count;
    PlayerInfo player_infos[PLAYER_INFOS_MAX];
} PlayerInfoList;

/* A finish, on confirmed inputs. */
typedef struct {
    PlayerInfo who;
    uint32_t start; /* the run's start tick */
    uint32_t ticks, time_ms;
    uint64_t hash;
    bool in_heat;
    Partners partners; /* since protocol 2; each of them has a Result too */
} Result;

enum { BATCHED_RESULTS_MAX = 15 };

/* When a crowd finishes together, a message for each would cost more than the race. */
typedef struct {
    uint8_t count;
    Result items[BATCHED_RESULTS_MAX];
} ResultBatch;

typedef struct {
    char name[NAME_SIZE];
    uint32_t time_ms;
    uint32_t place; /* from 1; equal times share one */
    /* A team's other members, by seat. Protocol 1 has none. */
    uint8_t partner_count;
    char partners[SEATS_MAX - 1][NAME_SIZE];
} BoardEntry;

/* Each player's best, fastest first. Of equal times, the earlier comes first. */
typedef struct {
    uint32_t total; /* how many there are in all */
    uint8_t count;
    BoardEntry top[LEADERS_MAX];
} Leaderboard;

/* The server's records for a course. */
typedef struct {
    CourseHash course;
    Leaderboard people, bots;
    uint32_t own_place; /* on the receiver's own board; 0 if it has no best there */
    uint32_t own_ms;
    uint32_t par_ms; /* the time of the ace's route; 0 while it is not known */
} Board;

/* Drops the last lines of the longer leaderboard until the message fits in a packet. Only teams
 * with long names need it. */
void board_fit(Board *board);

/* What became of one of the receiver's finishes. */
typedef struct {
    CourseHash course;
    uint32_t start, time_ms; /* as in its Result */
    SaveOutcome outcome;
    uint32_t best_ms, place; /* of the receiver's saved best, this run included; 0 if not saved */
} SaveResult;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_standings(BitStream *bits, Standings *standings);
void serialize_round(BitStream *bits, RoundUpdate *update);
void serialize_player_infos(BitStream *bits, PlayerInfoList *player_infos);
void serialize_result(BitStream *bits, Result *result);
void serialize_result_batch(BitStream *bits, ResultBatch *batch);
void serialize_board(BitStream *bits, Board *board);
void serialize_save_result(BitStream *bits, SaveResult *saved);
