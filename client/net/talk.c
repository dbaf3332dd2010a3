/* Chat, the list of rooms, moving between them, and the vote. */
#include "client/net/session_state.h"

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
    if (session->status.state != SESSION_JOINED || session->timing.updated < session->next_list)
        return;
    session->next_list = session->timing.updated + list_interval;
    session_send(session, &(Message){.type = MESSAGE_LIST});
}

void session_switch(Session *session, const char *room, bool spectator)
{
    Message message = {MESSAGE_SWITCH, .wish = {.spectator = spectator}};
    text_copy(message.wish.room, sizeof message.wish.room, room ? room : "");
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
    if (line->voice == VOICE_WELCOME && used + length + 2 <= WELCOME_SIZE) {
        memcpy(welcome + used, line->text, length + 1);
        memcpy(welcome + used + length, "\n", 2);
    }
    inbox_add_event(session, (SessionEvent){EVENT_CHAT, .chat = *line});
}

/* Rooms share the server's clock, so the timing is kept. */
void talk_move(Session *session, const Moved *moved)
{
    SessionStatus *status = &session->status;
    session->moved_tick = moved->tick;
    session->awaits_round = true;
    session->input = moved->spectator ? NULL : session->source;
    session->destination.join.spectator = moved->spectator;
    session->prediction.active = false;
    session->badge_count = 0;
    session->next_list = 0;
    memset(&session->frames, 0, sizeof session->frames);
    course_destroy(session->course);
    session->course = NULL;
    session_cancel_downloads(session);
    status->spectator = moved->spectator;
    status->tally = (Tally){.own = NO_CHOICE, .next = NO_CHOICE};
    inbox_add_event(session, (SessionEvent){.kind = EVENT_MOVED});
}

bool talk_receive(Session *session, const Message *message)
{
    SessionStatus *status = &session->status;
    if (message->type == MESSAGE_CHAT)
        on_chat(session, &message->chat);
    else if (message->type == MESSAGE_MOVED)
        talk_move(session, &message->moved);
    else if (message->type == MESSAGE_ROOMS)
        status->rooms = message->rooms;
    else if (message->type == MESSAGE_TALLY)
        status->tally = message->tally;
    else if (message->type == MESSAGE_CHOICES)
        memcpy(&status->choices[message->page.first], message->page.choices,
               message->page.count * sizeof(Choice));
    else
        return false;
    return true;
}
