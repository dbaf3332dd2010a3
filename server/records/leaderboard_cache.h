/* The leaderboard cache: the store's boards, kept in memory so that a tick never waits for the
 * disk. It may lag behind another server on the same store, so it is only shown, and decides
 * nothing. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/store/store.h"

#include <uthash.h>

typedef struct PlayerBest PlayerBest;

/* One leaderboard. All zero is empty. */
typedef struct {
    Leaderboard leaders;
    PublicKey leader_keys[LEADERS_MAX];
    PlayerBest *bests;        /* a hash table by the key of a lone player or a team */
    PlayerBest *member_bests; /* and one by the keys of the teams' members */
    uint32_t *times;          /* all `leaders.total` of them, rising */
    size_t capacity;
} CachedBoard;

void cached_board_clear(CachedBoard *board);
/* Takes a best that is on disk, unless the player has a better one. Says whether it did. */
bool cached_board_note(CachedBoard *board, const Record *record);
/* The best time under a lone player's or a team's key, or 0 if there is none. */
uint32_t cached_board_best(const CachedBoard *board, PublicKey key);

typedef struct {
    uint32_t time_ms; /* 0 for none */
    PublicKey holder; /* the key that its record is kept under */
} OwnBest;

/* The player's best, alone or with any of their teams. */
OwnBest cached_board_own_best(const CachedBoard *board, PublicKey player);
/* The place that a time has on the board, or 0 for a time of 0. */
uint32_t cached_board_place(const CachedBoard *board, uint32_t time_ms);

/* What is kept of one course. All zero is empty. */
typedef struct {
    CachedBoard boards[2]; /* people's, then bots' */
    Bytes record_replay;   /* of the fastest person, or else of the fastest bot; may be empty */
} CourseRecords;

/* Fills empty `records`, and waits for the disk. Clear them whether or not this succeeds. */
bool course_records_read(CourseRecords *records, RecordStore *store, CourseHash course,
                         Error *error);
void course_records_clear(CourseRecords *records);

typedef struct {
    CourseHash course;
    CourseRecords records;
    uint32_t version;        /* 0 until it has been read, and then rises with every change */
    uint32_t record_version; /* rises whenever the record's replay may have changed */
    bool read_queued;
    uint32_t holders;
    UT_hash_handle hh;
} CachedCourse;

/* Takes `fresh` over, and leaves it empty. */
void cached_course_replace(CachedCourse *cached, CourseRecords *fresh);
/* Takes a new best that is on disk. If it is the course's record, it takes `replay` over. */
void cached_course_note(CachedCourse *cached, const Record *record, Bytes *replay);

/* The courses that are in use, by hash. All zero is empty. */
typedef struct {
    CachedCourse *courses;
} LeaderboardCache;

/* Adds the course if need be. It stays at its address until every holder has released it. */
CachedCourse *leaderboard_cache_hold(LeaderboardCache *cache, CourseHash course);
void leaderboard_cache_release(LeaderboardCache *cache, CourseHash course);
/* NULL unless it is held. */
CachedCourse *leaderboard_cache_find(const LeaderboardCache *cache, CourseHash course);
/* Frees every course, held or not. */
void leaderboard_cache_clear(LeaderboardCache *cache);
