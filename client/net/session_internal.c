#include "client/net/session_internal.h"

#include <string.h>

void session_send(Session *session, Message *message)
{
    if (session->connection.welcomed)
        peer_channel_send(&session->connection.peer_channel, message);
}

bool session_can_send(const Session *session, MessageType type)
{
    return message_exists(type, session->connection.peer_channel.protocol);
}

void session_send_for_round(Session *session, MessageType type)
{
    if (session_can_send(session, type))
        session_send(session, &(Message){type, .round_number = session->status.round.number});
}

void session_fail(Session *session, const Error *error)
{
    session->status.state = SESSION_FAILED;
    session->status.failure = *error;
}

void session_add_event(Session *session, SessionEvent event)
{
    session->events[session->events_added++ % EVENTS_MAX] = event;
    if (session->events_added - session->events_taken > EVENTS_MAX)
        session->events_taken++;
}

void session_send_follow(Session *session)
{
    Follow follow = {.kind = FOLLOW_NAME};
    memcpy(follow.name, session->status.wanted, sizeof follow.name);
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = follow});
}

void session_send_class_request(Session *session)
{
    if (session_can_send(session, MESSAGE_CLASS_REQUEST))
        session_send(session,
                     &(Message){MESSAGE_CLASS_REQUEST, .wants_class = session->wants_class});
}

void session_note_team_refusal(Session *session, const char *reason)
{
    session->status.teams.joining = false;
    error_set(&session->status.teams.refusal, "%s", reason);
    SessionEvent event = {EVENT_CHAT, .chat = {.sender = SENDER_SERVER}};
    text_format(event.chat.text, sizeof event.chat.text, "Not done: %s", reason);
    session_add_event(session, event);
}

void session_send_team_request(Session *session, TeamRequest request)
{
    TeamClient *teams = &session->status.teams;
    teams->refusal.text[0] = '\0';
    teams->joining = request.action == TEAM_JOIN && !teams->own.name[0];
    session->wants_team = false;
    if (session_can_send(session, MESSAGE_TEAM_REQUEST))
        session_send(session, &(Message){MESSAGE_TEAM_REQUEST, .team_request = request});
    else
        session_note_team_refusal(session, "this server is too old to have teams");
}

void session_load_course(Session *session)
{
    const Round *round = &session->status.round;
    Error error;
    if (session->course || !session->in_round)
        return;
    if (!course_download_poll(&session->course_download, &session->downloads, round,
                              &session->course, &error))
        session_fail(session, &error);
    else if (session->course)
        session_send(session, &(Message){MESSAGE_COURSE_LOADED, .round_number = round->number});
}

void session_reload_course(Session *session)
{
    course_release(session->course);
    session->course = NULL;
    session->art_download.asked = false;
    session_load_course(session);
}

void session_cancel_downloads(Session *session)
{
    downloads_cancel_all(&session->downloads);
    session->art_download.asked = false;
    replay_download_retry(&session->record);
    replay_download_retry(&session->best);
    replay_download_retry(&session->closest[0]);
    replay_download_retry(&session->closest[1]);
}

/* Rooms share the server's clock, so the clock sync is kept. */
void session_leave_room(Session *session, const RoomChanged *change)
{
    session->room_changed_tick = change->tick;
    session->in_round = false;
    session->status.spectator = session->params.join.spectator = change->spectator;
    session->prediction.active = false;
    session->player_info_count = 0;
    memset(&session->snapshots, 0, sizeof session->snapshots);
    if (session->class_reports)
        memset(session->class_reports, 0, sizeof *session->class_reports);
    course_release(session->course);
    session->course = NULL;
    session_cancel_downloads(session);
    lobby_client_enter_room(&session->status.lobby);
    session->status.teams = (TeamClient){0};
    session->status.gathering = (Gathering){0};
    session->status.cup = (CupTable){0};
    session->status.rematch = false;
    session_add_event(session, (SessionEvent){.kind = EVENT_ROOM_CHANGED});
}
