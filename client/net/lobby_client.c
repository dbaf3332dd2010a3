/* Chat, the list of rooms, moving between them, and the vote. */
#include "client/net/session_internal.h"

#include <string.h>

static const double list_interval = 1;
static const double presence_interval = 1;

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

/* An empty line is not passed on, by any release of the server. */
void session_show_presence(Session *session)
{
    if (session->status.state != SESSION_JOINED || session->now < session->next_presence)
        return;
    session->next_presence = session->now + presence_interval;
    session_send(session, &(Message){.type = MESSAGE_SAY});
}

void session_list_rooms(Session *session)
{
    if (session->status.state != SESSION_JOINED || session->clock_sync.updated < session->next_list)
        return;
    session->next_list = session->clock_sync.updated + list_interval;
    session_send(session, &(Message){.type = MESSAGE_LIST});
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

static void on_chat(Session *session, const ChatLine *line)
{
    char *welcome = session->status.welcome;
    const size_t used = strlen(welcome);
    const size_t length = strlen(line->text);
    if (line->sender == SENDER_WELCOME && used + length + 2 <= WELCOME_SIZE) {
        memcpy(welcome + used, line->text, length + 1);
        memcpy(welcome + used + length, "\n", 2);
    }
    session_add_event(session, (SessionEvent){EVENT_CHAT, .chat = *line});
}

/* Rooms share the server's clock, so the timing is kept. */
void lobby_client_on_room_changed(Session *session, const RoomChanged *moved)
{
    SessionStatus *status = &session->status;
    session->moved_tick = moved->tick;
    session->awaits_round = true;
    session->input = moved->spectator ? NULL : session->source;
    session->params.join.spectator = moved->spectator;
    session->prediction.active = false;
    session->player_info_count = 0;
    session->next_list = 0;
    memset(&session->snapshots, 0, sizeof session->snapshots);
    course_release(session->course);
    session->course = NULL;
    session_cancel_downloads(session);
    status->spectator = moved->spectator;
    status->vote_status = (VoteStatus){.own = NO_CHOICE, .next = NO_CHOICE};
    session_add_event(session, (SessionEvent){.kind = EVENT_ROOM_CHANGED});
}

bool lobby_client_receive(Session *session, const Message *message)
{
    SessionStatus *status = &session->status;
    if (message->type == MESSAGE_CHAT)
        on_chat(session, &message->chat);
    else if (message->type == MESSAGE_ROOM_CHANGED)
        lobby_client_on_room_changed(session, &message->moved);
    else if (message->type == MESSAGE_ROOMS)
        status->rooms = message->rooms;
    else if (message->type == MESSAGE_VOTE_STATUS)
        status->vote_status = message->vote_status;
    else if (message->type == MESSAGE_VOTE_OPTIONS)
        memcpy(&status->choices[message->page.first], message->page.choices,
               message->page.count * sizeof(VoteOption));
    else
        return false;
    return true;
}
