/* The limits that keep one client, or one address, from spoiling the server for the rest. */
#pragma once

#include "protocol/message.h"
#include "protocol/rejection.h"
#include "shared/base/allowance.h"

typedef struct Server Server;
typedef struct Client Client;

enum { GUESS_BUCKETS = 1024 };

/* Wrong passwords, by a keyed hash of the address. Its size is fixed, so addresses may share. */
typedef struct {
    uint8_t key[16];
    Allowance guesses[GUESS_BUCKETS];
} Guard;

void guard_init(Guard *guard);

/* Each dismisses the client in words, and returns why, if it is over a limit. */
Rejection guard_join(Server *server, Client *client, const Join *join);
Rejection guard_message(Server *server, Client *client);
Rejection guard_backlog(Server *server, Client *client);
