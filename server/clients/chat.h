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
/* Counts a line against the limit of the whole room, and says whether it may go out. */
bool chat_room_takes_line(const Server *server, Room *room);

/* A player's own mute of another. Past IGNORED_MAX, the oldest ends. */
void chat_set_ignoring(Client *client, PublicKey key, bool ignoring);
bool chat_ignores(const Client *client, PublicKey key);

/* Mutes a key here and now, even if it leaves and comes back, and tells its clients. */
void chat_mute(Server *server, PublicKey key, double seconds);
/* The same on every server of the store, and through restarts. 0 ends both kinds of mute. */
void chat_mute_everywhere(Server *server, const Person *person, int64_t seconds, const char *by);
/* A new array of those. */
json_t *chat_mutes_json(const Server *server);
/* The seconds left; 0 if the key is not muted. */
double chat_muted_for(const Server *server, PublicKey key);
