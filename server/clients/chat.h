/* Chat: who may speak, how often, and who hears it. */
#pragma once

#include "server/clients/server_state.h"

/* Sends the welcome text, and any role, to a client that has just joined. */
void chat_greet(Server *server, Client *client);
/* Passes a client's line on to its room, or tells the client why not. One that starts with "/" and
 * a letter is a command, and joins the server's `requests`, as a request for a listing does. */
RejectReason chat_on_say(Server *server, Client *client, const Message *message);
RejectReason chat_on_listing_request(Server *server, Client *client, const Message *message);
/* An emote counts as a line of chat. */
RejectReason chat_on_emote(Server *server, Client *client, const Message *message);

/* A line from the server, to one client or to all. Text longer than CHAT_SIZE takes more lines. */
void chat_tell(Client *client, const char *text);
void chat_announce(Server *server, const char *text);
void chat_tell_role(Client *client, StaffRole role);
/* Logs that the key is muted for so long, or with 0 no more, and tells its clients. */
void chat_tell_mute(Server *server, PublicKey key, double seconds);
/* Counts a line against the limit of the whole room, and says whether it may go out. */
bool chat_room_takes_line(const Server *server, Room *room);

/* A player's own mute of another. Past IGNORED_MAX, the oldest ends. */
void chat_set_ignoring(Client *client, PublicKey key, bool ignoring);
bool chat_ignores(const Client *client, PublicKey key);
