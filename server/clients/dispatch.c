#include "server/clients/dispatch.h"

#include "server/clients/admission.h"
#include "server/clients/chat.h"
#include "server/clients/client_state.h"
#include "server/clients/rate_limits.h"
#include "server/clients/room_switch.h"
#include "server/replication/team_sender.h"
#include "shared/base/memory.h"

typedef RejectReason Handler(Server *server, Client *client, const Message *message);

static RejectReason on_course_loaded(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_course_loaded(client->view, message->round_number);
    return REJECT_NONE;
}

static RejectReason on_seat_inputs(Server *server, Client *client, const Message *message)
{
    (void)server;
    return replication_on_seat_inputs(client->view, &message->seat_inputs);
}

static RejectReason on_ready(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_ready(client->view, message->round_number);
    return REJECT_NONE;
}

static RejectReason on_unready(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_unready(client->view, message->round_number);
    return REJECT_NONE;
}

static RejectReason on_rematch(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_rematch(client->view, message->round_number);
    return REJECT_NONE;
}

static RejectReason on_follow(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_follow(client->view, &message->follow);
    return REJECT_NONE;
}

static RejectReason on_class_request(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_class_request(client->view, message->wants_class);
    return REJECT_NONE;
}

static RejectReason on_vote(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_vote(client->view, &message->ballot);
    return REJECT_NONE;
}

static RejectReason on_dress(Server *server, Client *client, const Message *message)
{
    (void)server;
    roster_dress(client->view->member, message->outfit);
    return REJECT_NONE;
}

static RejectReason on_download(Server *server, Client *client, const Message *message)
{
    (void)server;
    replication_on_download(client->view, message->fetch);
    return REJECT_NONE;
}

static RejectReason on_team_request(Server *server, Client *client, const Message *message)
{
    (void)server;
    team_sender_on_request(client->view, &message->team_request);
    return REJECT_NONE;
}

static RejectReason on_signal(Server *server, Client *client, const Message *message)
{
    (void)server;
    team_sender_on_signal(client->view, message->signal);
    return REJECT_NONE;
}

/* Every message that a client may send, but for inputs, and the state that it must be in. */
static const struct {
    ClientState state;
    Handler *handle;
} routes[] = {
    [MESSAGE_HELLO] = {CLIENT_CONNECTED, admission_on_hello},
    [MESSAGE_FALLBACK] = {CLIENT_CHALLENGED, admission_on_fallback},
    [MESSAGE_PARENT] = {CLIENT_CHALLENGED, admission_on_parent},
    [MESSAGE_JOIN] = {CLIENT_CHALLENGED, admission_on_join},
    [MESSAGE_COURSE_LOADED] = {CLIENT_JOINED, on_course_loaded},
    [MESSAGE_SEAT_INPUTS] = {CLIENT_JOINED, on_seat_inputs},
    [MESSAGE_READY] = {CLIENT_JOINED, on_ready},
    [MESSAGE_UNREADY] = {CLIENT_JOINED, on_unready},
    [MESSAGE_REMATCH] = {CLIENT_JOINED, on_rematch},
    [MESSAGE_FOLLOW] = {CLIENT_JOINED, on_follow},
    [MESSAGE_CLASS_REQUEST] = {CLIENT_JOINED, on_class_request},
    [MESSAGE_VOTE] = {CLIENT_JOINED, on_vote},
    [MESSAGE_DOWNLOAD_REQUEST] = {CLIENT_JOINED, on_download},
    [MESSAGE_SAY] = {CLIENT_JOINED, chat_on_say},
    [MESSAGE_LISTING_REQUEST] = {CLIENT_JOINED, chat_on_listing_request},
    [MESSAGE_DRESS] = {CLIENT_JOINED, on_dress},
    [MESSAGE_EMOTE] = {CLIENT_JOINED, chat_on_emote},
    [MESSAGE_LIST] = {CLIENT_JOINED, room_switch_on_list},
    [MESSAGE_SWITCH] = {CLIENT_JOINED, room_switch_on_switch},
    [MESSAGE_TEAM_REQUEST] = {CLIENT_JOINED, on_team_request},
    [MESSAGE_SIGNAL] = {CLIENT_JOINED, on_signal},
};

/* How many of the deferred ticks had fallen due when the client's packet arrived. */
static uint32_t overdue_ticks(const Server *server, const Client *client)
{
    if (server->deferred_ticks == 0)
        return 0;
    const double waited =
        transport_waited(client->peer_channel.transport, client->peer_channel.peer);
    return server->deferred_ticks - (uint32_t)min_real(waited * TICK_HZ, server->deferred_ticks);
}

RejectReason dispatch_packet(Server *server, Client *client, const TransportEvent *event)
{
    if (rate_limits_check_message(server, client) != REJECT_NONE)
        return REJECT_RATE;
    Message message;
    uint8_t store[MESSAGE_MAX];
    const RejectReason rejection =
        peer_channel_receive(&client->peer_channel, event, &message, store);
    if (client->peer_channel.broken)
        client_disconnect(server, client, DISCONNECT_TAMPERED, "a message was altered on its way");
    if (rejection != REJECT_NONE || client->state == CLIENT_LEAVING)
        return rejection;
    /* Nearly every message is an input packet. */
    if (message.type == MESSAGE_INPUTS && client->state == CLIENT_JOINED)
        return replication_on_inputs(client->view, &message.inputs, overdue_ticks(server, client));
    if (message.type >= COUNT_OF(routes) || routes[message.type].state != client->state)
        return REJECT_OUT_OF_TURN;
    return routes[message.type].handle(server, client, &message);
}
