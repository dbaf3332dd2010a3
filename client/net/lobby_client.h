/* The client's copy of the server's lobby: the welcome text, the list of rooms and the vote. */
#pragma once

#include "protocol/codec/message.h"

typedef struct {
    char welcome[WELCOME_SIZE];      /* each line ends with a newline; may be empty */
    RoomList rooms;                  /* empty until session_list_rooms has been answered */
    VoteStatus vote_status;          /* of the vote for the next course */
    VoteOption choices[CHOICES_MAX]; /* the room's rotation: `vote_status.count` of them */
    double next_list, next_presence; /* when each request may be sent again */
} LobbyClient;

/* Clears the vote, and lets the list of rooms be asked for at once. */
void lobby_client_enter_room(LobbyClient *lobby);

/* Keeps the line if it is a part of the welcome text. */
void lobby_client_on_chat(LobbyClient *lobby, const ChatLine *line);
void lobby_client_on_vote_options(LobbyClient *lobby, const Message *message);

/* Each is true at most once a second, and the caller then sends that request. */
bool lobby_client_list_due(LobbyClient *lobby, double now);
bool lobby_client_presence_due(LobbyClient *lobby, double now);
