/* The desktop game's command for joining this server, at the address that the visitor came by. */
#pragma once

#include "server/http/http_context.h"

enum { JOIN_ADDRESS_SIZE = PUBLIC_URL_SIZE + 8, JOIN_COMMAND_SIZE = 512 };

/* As the desktop game takes them. Each is safe in a shell. */
typedef struct {
    char udp[JOIN_ADDRESS_SIZE];       /* HOST:PORT; empty if the site is reached over IPv6 */
    char websocket[JOIN_ADDRESS_SIZE]; /* ws://...; empty if that would not work */
} JoinAddresses;

/* From the public URL, or else the Host header. Without either, the host is the word HOST. */
JoinAddresses join_addresses(const HttpContext *context, const HttpRequest *request);

/* "hawser join ADDRESS --room ROOM", with the room quoted for a shell. Returns `out`. */
const char *join_command(char out[JOIN_COMMAND_SIZE], const JoinAddresses *addresses,
                         const char *room);
