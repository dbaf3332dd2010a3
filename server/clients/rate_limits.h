/* The limits that keep one client, or one address, from spoiling the server for the rest. */
#pragma once

#include "protocol/codec/message.h"
#include "protocol/transport/reject_reason.h"
#include "shared/base/rate_limiter.h"

typedef struct Server Server;
typedef struct Client Client;

enum { GUESS_BUCKETS = 1024 };

/* Wrong passwords, by a keyed hash of the address. Its size is fixed, so addresses may share. */
typedef struct {
    uint8_t key[16];
    RateLimiter guesses[GUESS_BUCKETS];
} PasswordThrottle;

void password_throttle_init(PasswordThrottle *password_throttle);

/* Each dismisses the client in words, and returns why, if it is over a limit. */
RejectReason rate_limits_check_join(Server *server, Client *client, const Join *join);
RejectReason rate_limits_check_message(Server *server, Client *client);
RejectReason rate_limits_check_backlog(Server *server, Client *client);
