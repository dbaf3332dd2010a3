/* Chat: who may speak, how often, and who hears it. */
#pragma once

#include "protocol/codec/message.h"
#include "shared/base/rate_limiter.h"

typedef struct Server Server;
typedef struct Client Client;

enum { MUTES_MAX = 1024 };

typedef struct {
    PublicKey key;
    double until; /* on the server's clock */
} Mute;

/* When it is full, the mute that would end first gives way. */
typedef struct {
    Mute items[MUTES_MAX];
} Mutes;

/* One connection's part in the chat. */
typedef struct {
    RateLimiter lines, excess, refusals;
} ChatLimits;

/* Sends the welcome text to a client that has just joined. */
void chat_greet(Server *server, Client *client);
/* Passes a client's line on to its room, or tells the client why not. */
void chat_hear(Server *server, Client *client, const char *text);

/* In the server's voice: to one client, or to everyone. Text past CHAT_SIZE takes more lines. */
void chat_tell(Client *client, const char *text);
void chat_announce(Server *server, const char *text);

/* For that long from now, here or not; 0 lifts it. Tells those who hold the key. */
void chat_mute(Server *server, PublicKey key, double seconds);
/* The seconds left; 0 if the key is not muted. */
double chat_muted_for(const Server *server, PublicKey key);
