/* What a player or a spectator can ask of the server. Answers come in the session's status and
 * events. */
#pragma once

#include "client/net/session.h"

/* Starts a new run, in a team for all its seats. An entrant cannot during a heat. */
void session_restart(Session *session);
/* Asks for the heat to start without waiting for the warm-up's timer. */
void session_ready(Session *session);
/* Takes that back. It does nothing with a server of protocol 1. */
void session_unready(Session *session);
/* Once the cup is over: the player is ready for the next. When all the people have asked, the
 * ceremony ends. */
void session_rematch(Session *session);
/* While watching: moves on to the next run (+1) or back (-1), people before bots. */
void session_follow_next(Session *session, int step);
/* While watching: follows that run until its player leaves. */
void session_follow_slot(Session *session, uint16_t slot);
/* While watching: follows that player whenever they are in the room. "" follows the leader. */
void session_follow(Session *session, const char *name);
/* Lets a spectator's controls call the first two of those. It lasts as long as the session. */
RunChooser session_run_chooser(Session *session);

/* Whether the server can send class reports. One of protocol 1 cannot. */
bool session_offers_class(const Session *session);
/* Asks for class reports, which come while the player is a spectator of cranes, or stops them. It
 * may be called every frame. */
void session_watch_class(Session *session, bool wanted);

/* To the room. Fails, and sends nothing, unless it is plain text that fits CHAT_SIZE. */
bool session_say(Session *session, const char *text, Error *error);
/* Changes the outfit that others see. It sends nothing if that is the present one. */
void session_dress(Session *session, Outfit outfit);
/* To the room. It counts as a line of chat, and comes back as an EVENT_EMOTE. */
void session_emote(Session *session, Emote emote);
/* Tells the server that the player is there though their run is still, as while they type. It may
 * be called every frame. */
void session_show_presence(Session *session);
/* Keeps the lobby's `rooms` fresh: call it every frame while they are shown. */
void session_list_rooms(Session *session);
/* Whether the server sends listings. One of protocol 1 does not. */
bool session_offers_listings(const Session *session);
/* Keeps the status's `listing` fresh: call it every frame while that is shown. */
void session_ask_listing(Session *session, ListingSubject subject, const char *filter);
/* Asks for another room (NULL: this one), as a player or a spectator. The answer is
 * EVENT_ROOM_CHANGED, or the reason as an EVENT_CHAT. To play, the config must have had an `input`.
 */
void session_switch(Session *session, const char *room, bool spectator);
/* For one of the lobby's `choices`. NO_CHOICE takes the vote back. */
void session_vote(Session *session, uint8_t choice);

/* The status's `teams` shows what comes of these. A refusal is also an EVENT_CHAT. */

/* Joins the team of that name, forming it if need be, or moves to a free seat of one's own team.
 * With "" it pairs the player, and any partners so far, with whoever is waiting. `seat` may be
 * ANY_SEAT. */
void session_team_join(Session *session, const char *name, uint8_t seat);
void session_team_leave(Session *session);
/* Invites the player in that slot. One who has no team is given one. */
void session_team_invite(Session *session, uint16_t slot);
/* Answers the invitation to the team of that name. */
void session_team_answer(Session *session, const char *team, bool accept);
/* To the player's team. `point` is in the course's metres, and only for SIGNAL_LOOK. The server
 * passes on about one signal a second, and no count while another is running. */
void session_signal(Session *session, SignalKind kind, Vec2 point);
