/* Chat: who may speak, how often, and who hears it. */
#pragma once

#include "server/clients/server_state.h"

/* Sends the welcome text to a client that has just joined. */
void chat_greet(Server *server, Client *client);
/* Passes a client's line on to its room, or tells the client why not. */
RejectReason chat_on_say(Server *server, Client *client, const Message *message);
/* An emote counts as a line of chat. */
RejectReason chat_on_emote(Server *server, Client *client, const Message *message);

/* A line from the server, to one client or to all. Text longer than CHAT_SIZE takes more lines. */
void chat_tell(Client *client, const char *text);
void chat_announce(Server *server, const char *text);

/* Mutes a key from now, even if it leaves and comes back, and tells its clients. 0 unmutes. */
void chat_mute(Server *server, PublicKey key, double seconds);
/* The seconds left; 0 if the key is not muted. */
double chat_muted_for(const Server *server, PublicKey key);
