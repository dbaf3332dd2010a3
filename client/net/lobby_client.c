#include "client/net/lobby_client.h"

#include <string.h>

static const double request_interval = 1;

void lobby_client_enter_room(LobbyClient *lobby)
{
    lobby->vote_status = (VoteStatus){.own = NO_CHOICE, .next = NO_CHOICE};
    lobby->next_list = 0;
}

void lobby_client_on_chat(LobbyClient *lobby, const ChatLine *line)
{
    const size_t used = strlen(lobby->welcome);
    const size_t length = strlen(line->text);
    if (line->sender == SENDER_WELCOME && used + length + 2 <= WELCOME_SIZE) {
        memcpy(lobby->welcome + used, line->text, length + 1);
        memcpy(lobby->welcome + used + length, "\n", 2);
    }
}

void lobby_client_on_vote_options(LobbyClient *lobby, const Message *message)
{
    memcpy(&lobby->choices[message->page.first], message->page.choices,
           message->page.count * sizeof(VoteOption));
}

static bool take_turn(double *next, double now)
{
    if (now < *next)
        return false;
    *next = now + request_interval;
    return true;
}

bool lobby_client_list_due(LobbyClient *lobby, double now)
{
    return take_turn(&lobby->next_list, now);
}

bool lobby_client_presence_due(LobbyClient *lobby, double now)
{
    return take_turn(&lobby->next_presence, now);
}
