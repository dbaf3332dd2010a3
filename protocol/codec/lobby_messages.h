/* The messages beside the game itself: chat, listing and changing rooms, and the vote. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/course/course.h"
#include "shared/sim/game.h"

enum { CHAT_SIZE = 256, WELCOME_SIZE = 1024 }; /* buffer sizes, the NUL included */
enum { ROOM_LIST_MAX = 16, CHOICES_MAX = 255, NO_CHOICE = CHOICES_MAX };

/* Only the server sets it. Show the server's own lines in a way that no name or text can imitate.
 */
typedef enum {
    SENDER_PLAYER,
    SENDER_SPECTATOR,
    SENDER_SERVER,
    SENDER_WELCOME, /* a line of the server's welcome text */
    SENDER_COUNT,
} ChatSender;

typedef struct {
    ChatSender sender;
    char name[NAME_SIZE]; /* empty in the server's own lines */
    char text[CHAT_SIZE];
} ChatLine;

typedef struct {
    char name[NAME_SIZE], course[NAME_SIZE];
    GameKind game;
    bool heats;
    uint16_t players, spectators; /* connected ones: not the server's own bots */
    uint16_t min_protocol;        /* not sent: the room is not listed in earlier protocols */
} RoomEntry;

typedef struct {
    uint8_t count;
    RoomEntry rooms[ROOM_LIST_MAX];
} RoomList;

typedef struct {
    char room[NAME_SIZE]; /* empty: the present one */
    bool spectator;
} RoomSwitch;

/* Comes before the Welcome to another room, or to another role in the same one. */
typedef struct {
    uint32_t tick; /* snapshots and standings up to this one are of the room that was left */
    bool spectator;
} RoomChanged;

/* A course of the room's rotation. */
typedef struct {
    char name[NAME_SIZE], title[TITLE_SIZE];
} VoteOption;

enum { CHOICES_PER_PAGE = 8 };

typedef struct {
    uint8_t first, count;
    VoteOption choices[CHOICES_PER_PAGE];
} VoteOptionPage;

typedef struct {
    uint8_t round;
    uint8_t choice; /* NO_CHOICE takes the vote back */
} Ballot;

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

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_say(BitStream *bits, char (*text)[CHAT_SIZE]);
void serialize_room_switch(BitStream *bits, RoomSwitch *request);
void serialize_vote(BitStream *bits, Ballot *ballot);
void serialize_chat(BitStream *bits, ChatLine *line);
void serialize_room_entry(BitStream *bits, RoomEntry *room);
void serialize_room_list(BitStream *bits, RoomList *list);
void serialize_room_changed(BitStream *bits, RoomChanged *change);
void serialize_vote_options(BitStream *bits, VoteOptionPage *page);
void serialize_vote_status(BitStream *bits, VoteStatus *status);
