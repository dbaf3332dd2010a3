/* Who is in each room and what they are doing, and which courses are hosted, as a plain copy that
 * may be handed to another thread. A hidden room gives no players and no phase. */
#pragma once

#include "server/server.h"

typedef struct {
    char name[NAME_SIZE];
    bool bot, server_bot, connected;
    Driver driver;
    bool ready; /* as in Attendee */
    bool has_run;
    uint16_t place;       /* from 1; 0 if unranked */
    uint16_t points;      /* in the cup */
    uint32_t result_ms;   /* in this heat, or the best of an open round; 0 for none */
    Progress progress;    /* if it has a run */
    char team[NAME_SIZE]; /* empty if it is in none */
    uint8_t seat;
} PlayerActivity;

typedef struct {
    CourseHash hash;
    char name[NAME_SIZE], title[TITLE_SIZE];
    Credits credits;
} CourseLabel;

enum { QUALIFYING_TIMES_SHOWN = 32 };

typedef struct {
    int64_t opens, closes; /* 0 if the room has no qualifying board */
    uint32_t advance;
    size_t total, count;
    QualifyingTime times[QUALIFYING_TIMES_SHOWN];
} QualifyingActivity;

typedef struct {
    RoomMode mode;
    bool hidden; /* not everybody may watch it */
    bool crane;
    int seats; /* of the course */
    CourseLabel course;
    uint32_t stages; /* the course's checkpoints or boxes */
    Phase phase;
    uint8_t heat, cup_size; /* the heat counts from 1; both are 0 without heats */
    size_t first_player, player_count;
    QualifyingActivity qualifying;
} RoomActivity;

/* All zero is empty. */
typedef struct {
    bool hidden;                   /* the server has a password */
    RoomActivity rooms[ROOMS_MAX]; /* in the order of ServerStatus */
    size_t room_count;
    PlayerActivity *players; /* room by room, without spectators */
    size_t player_count, player_capacity;
    CourseLabel *courses;
    size_t course_count, course_capacity;
} Activity;

/* Replaces what `activity` holds. It allocates only when there is more to hold than ever before. */
void activity_read(Activity *activity, const Server *server);
Activity activity_copy(const Activity *activity);
void activity_clear(Activity *activity);

/* Puts each room's players in the order of their places, and the unranked after them by name.
 * Partners are next to each other, by seat. */
void activity_sort(Activity *activity);
/* The box that a crane's driver is working on, from 1. */
uint32_t activity_box(const RoomActivity *room, const PlayerActivity *player);
/* Of a sorted activity: how many of the room's players from `index` on are in that one's team. */
size_t activity_team_size(const Activity *activity, const RoomActivity *room, size_t index);
