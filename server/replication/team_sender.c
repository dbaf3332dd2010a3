#include "server/replication/team_sender.h"

#include "server/room/team.h"
#include "server/room/team_requests.h"

void team_sender_update(ClientView *view)
{
    const Member *member = view->member;
    const Teams *teams = &member->room->teams;
    if (view->team_version != member->teaming.version &&
        message_exists(MESSAGE_TEAM_STATUS, view->peer_channel->protocol)) {
        peer_channel_send(view->peer_channel,
                          &(Message){MESSAGE_TEAM_STATUS, .team_status = team_status(member)});
        view->team_version = member->teaming.version;
    }
    if (teams->seat_count > 0 && view->team_list_version != teams->list_version &&
        !member->info.bot && message_exists(MESSAGE_TEAM_LIST, view->peer_channel->protocol)) {
        peer_channel_send(view->peer_channel,
                          &(Message){MESSAGE_TEAM_LIST, .team_list = teams->list});
        view->team_list_version = teams->list_version;
    }
}

void team_sender_on_request(ClientView *view, const TeamRequest *request)
{
    Error error;
    if (team_request(view->member, request, &error))
        return;
    Message message = {.type = MESSAGE_TEAM_REFUSAL};
    text_copy(message.say, sizeof message.say, error.text);
    peer_channel_send(view->peer_channel, &message);
}

void team_sender_on_signal(ClientView *view, TeamSignal signal)
{
    if (!team_stamp_signal(view->member, &signal))
        return;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Member *partner = view->member->team->seats[seat];
        const ClientView *to = partner ? view->audience->views[partner->info.slot] : NULL;
        if (to && to->peer_channel)
            peer_channel_send(to->peer_channel, &(Message){MESSAGE_TEAM_SIGNAL, .signal = signal});
    }
}
