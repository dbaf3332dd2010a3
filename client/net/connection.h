/* The client's side of one connection: it connects, agrees on a protocol, checks the server's key
 * and password, and joins. From the Welcome on, it carries the session's messages. */
#pragma once

#include "protocol/crypto/handshake.h"
#include "protocol/peer_channel.h"
#include "protocol/transport/dialer.h"
#include "shared/platform/job.h"

#define LARGE_DATAGRAMS_LOST                                                                     \
    "the network between you and the server seems to drop large datagrams: Hawser needs an MTU " \
    "of 1228 bytes. Try without a VPN or tunnel"

enum { ADDRESS_TYPED_SIZE = 256 };

typedef struct {
    AddressList server;
    char address[ADDRESS_TYPED_SIZE]; /* as the player gave it */
    bool own_server;                  /* whose key is not worth remembering */
    TransportOpener opener;           /* if it is set, `server` and `bad_link` are not used */
    NetworkConditions bad_link;
    uint16_t version; /* the highest protocol to offer */
    Identity identity;
    Identity parent; /* of a bot: the one that `identity` was derived from */
    Password password;
    Join join; /* without its credential and password proof */
    /* Set by a connection: the server that has proved that it knows the password. A reconnection to
     * it needs no new proof, since the host may have changed the password meanwhile. */
    PublicKey proven_server;
} ConnectParams;

typedef struct {
    ConnectParams *params;
    PeerChannel peer_channel;
    double opened; /* or, once a query has been answered, when that was */
    double polled; /* when it was last polled, or else opened */
    bool answered, welcomed, failed;
    bool late; /* this end was slow: it stood still between polls, or the server has said so */
    bool lost; /* it failed through silence or delay, so another might succeed */
    Error failure;
    DisconnectCause cause;
    Redirect redirect; /* its address is empty unless a server that has proved itself gave one */
    Error warning;     /* empty unless the server's key is in doubt */
    Handshake handshake;
    bool awaits_proof;          /* the server must prove the password before its Welcome */
    Join join;                  /* signed, and waiting for `key_check` */
    Job *key_check;             /* NULL except while the pins are read and the password is hashed */
    uint8_t store[MESSAGE_MAX]; /* the last message's spans point here */
    uint32_t rejected;
} Connection;

/* `params` outlives it. Call connection_close whether or not it succeeds. */
bool connection_open(Connection *connection, ConnectParams *params, double now, Error *error);
void connection_close(Connection *connection);

/* The next message from the server, if there is one. Look at `failed` afterwards. */
bool connection_poll(Connection *connection, double now, Message *message);
void connection_flush(Connection *connection, double now);
/* Makes it fail as lost, unless it has failed already. */
void connection_give_up(Connection *connection);
