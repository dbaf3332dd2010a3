/* What people say and choose beside the game: chat, the list of rooms, and the vote. */
#pragma once

#include "shared/course/course.h"
#include "shared/sim/game.h"

enum { CHAT_SIZE = 256, WELCOME_SIZE = 1024 }; /* buffer sizes, the NUL included */
enum { ROOM_LIST_MAX = 16, CHOICES_MAX = 255, NO_CHOICE = CHOICES_MAX };

/* Only the server sets it. Show the server's voices in a way that no name or text can imitate. */
typedef enum {
    SENDER_PLAYER,
    SENDER_SPECTATOR,
    SENDER_SERVER,
    SENDER_WELCOME, /* a line of the server's welcome text */
    SENDER_COUNT,
} ChatSender;

typedef struct {
    ChatSender sender;
    char name[NAME_SIZE]; /* empty in the server's voices */
    char text[CHAT_SIZE];
} ChatLine;

typedef struct {
    char name[NAME_SIZE], course[NAME_SIZE];
    GameKind game;
    bool heats;
    uint16_t players, spectators; /* connected ones: not the server's own bots */
} RoomEntry;

typedef struct {
    uint8_t count;
    RoomEntry rooms[ROOM_LIST_MAX];
} RoomList;

/* A course of the room's rotation. */
typedef struct {
    char name[NAME_SIZE], title[TITLE_SIZE];
} VoteOption;

/* How the vote for the next course stands. Choices are numbered in the rotation's order. */
typedef struct {
    uint8_t count;
    uint16_t votes[CHOICES_MAX];
    uint8_t current;
    uint8_t own;        /* or NO_CHOICE */
    uint8_t next;       /* as things stand; NO_CHOICE if the room stays where it is */
    bool decided;       /* votes can no longer change `next` */
    uint16_t needed;    /* for a majority; 0 with heats, where the most votes win */
    uint32_t change_by; /* the room tick by which the course changes; 0 if none is set */
    uint16_t running;   /* the runs that the change is waiting for */
} VoteStatus;
