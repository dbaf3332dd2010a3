#include "client/net/session_requests.h"

#include "client/net/session_internal.h"
#include "shared/base/memory.h"

#include <string.h>

void session_restart(Session *session)
{
    session->prediction.restart_wanted = !session->status.round.entrant;
}

void session_ready(Session *session)
{
    SessionStatus *status = &session->status;
    if (status->state != SESSION_JOINED || status->ready)
        return;
    status->ready = true;
    session_send_for_round(session, MESSAGE_READY);
}

void session_unready(Session *session)
{
    if (!session->status.ready || !session_can_send(session, MESSAGE_UNREADY))
        return;
    session->status.ready = false;
    session_send_for_round(session, MESSAGE_UNREADY);
}

void session_rematch(Session *session)
{
    SessionStatus *status = &session->status;
    if (!status->cup.over || status->round.phase != PHASE_PODIUM || status->rematch)
        return;
    status->rematch = true;
    session_send_for_round(session, MESSAGE_REMATCH);
}

void session_follow_next(Session *session, int step)
{
    const Follow follow = {.kind = step < 0 ? FOLLOW_PREVIOUS : FOLLOW_NEXT};
    session->status.wanted[0] = '\0';
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = follow});
}

void session_follow_slot(Session *session, uint16_t slot)
{
    session->status.wanted[0] = '\0';
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = {FOLLOW_SLOT, .slot = slot}});
}

void session_follow(Session *session, const char *name)
{
    text_copy(session->status.wanted, sizeof session->status.wanted, name);
    session_send_follow(session);
}

static void choose_slot(void *session, uint16_t slot)
{
    session_follow_slot(session, slot);
}

static void choose_next(void *session, int step)
{
    session_follow_next(session, step);
}

RunChooser session_run_chooser(Session *session)
{
    return (RunChooser){session, choose_slot, choose_next};
}

bool session_offers_class(const Session *session)
{
    return session_can_send(session, MESSAGE_CLASS_REQUEST);
}

void session_watch_class(Session *session, bool wanted)
{
    if (wanted == session->wants_class)
        return;
    if (!session->class_reports)
        session->class_reports = allocate(1, sizeof *session->class_reports);
    session->wants_class = wanted;
    session_send_class_request(session);
}

bool session_say(Session *session, const char *text, Error *error)
{
    if (strlen(text) >= CHAT_SIZE)
        return error_set(error, "a line of chat takes at most %d bytes", CHAT_SIZE - 1);
    if (!text_is_plain(text))
        return error_set(error, "chat must be UTF-8 without control or invisible characters");
    if (session->status.state != SESSION_JOINED)
        return error_set(error, "you are not in a room");
    Message message = {.type = MESSAGE_SAY};
    text_copy(message.say, sizeof message.say, text);
    session_send(session, &message);
    return true;
}

void session_dress(Session *session, Outfit outfit)
{
    Outfit *worn = &session->params.join.outfit;
    if (session->status.state != SESSION_JOINED || memcmp(worn, &outfit, sizeof outfit) == 0)
        return;
    *worn = outfit;
    session_send(session, &(Message){MESSAGE_DRESS, .outfit = outfit});
}

void session_emote(Session *session, Emote emote)
{
    session_send(session, &(Message){MESSAGE_EMOTE, .emote = {.emote = emote}});
}

/* An empty line is not passed on, by any release of the server. */
void session_show_presence(Session *session)
{
    if (session->status.state == SESSION_JOINED &&
        lobby_client_presence_due(&session->status.lobby, session->now))
        session_send(session, &(Message){.type = MESSAGE_SAY});
}

void session_list_rooms(Session *session)
{
    if (session->status.state == SESSION_JOINED &&
        lobby_client_list_due(&session->status.lobby, session->now))
        session_send(session, &(Message){.type = MESSAGE_LIST});
}

bool session_offers_listings(const Session *session)
{
    return session_can_send(session, MESSAGE_LISTING_REQUEST);
}

void session_ask_listing(Session *session, ListingSubject subject, const char *filter)
{
    ListingClient *listing = &session->status.listing;
    if (session->status.state == SESSION_JOINED && session_offers_listings(session) &&
        listing_client_ask(listing, subject, filter, session->now))
        session_send(session,
                     &(Message){MESSAGE_LISTING_REQUEST, .listing_request = listing->asked});
}

void session_switch(Session *session, const char *room, bool spectator)
{
    Message message = {MESSAGE_SWITCH, .room_switch = {.spectator = spectator}};
    text_copy(message.room_switch.room, sizeof message.room_switch.room, room ? room : "");
    session_send(session, &message);
}

void session_vote(Session *session, uint8_t choice)
{
    session_send(session,
                 &(Message){MESSAGE_VOTE, .ballot = {session->status.round.number, choice}});
}

void session_team_join(Session *session, const char *name, uint8_t seat)
{
    Error error;
    if (name[0] && !name_check(name, &error))
        session_note_team_refusal(session, error.text);
    else
        session_send_team_request(session, team_client_request(TEAM_JOIN, name, seat));
}

void session_team_leave(Session *session)
{
    session_send_team_request(session, (TeamRequest){.action = TEAM_LEAVE});
}

void session_team_invite(Session *session, uint16_t slot)
{
    session_send_team_request(session, (TeamRequest){TEAM_INVITE, .slot = slot});
}

void session_team_answer(Session *session, const char *team, bool accept)
{
    session_send_team_request(
        session, team_client_request(accept ? TEAM_ACCEPT : TEAM_DECLINE, team, ANY_SEAT));
}

void session_signal(Session *session, SignalKind kind, Vec2 point)
{
    if (session->status.teams.own.name[0])
        session_send(session, &(Message){MESSAGE_SIGNAL, .signal = {kind, .point = point}});
}
