#include "server/replication/replication.h"

ClientView *replication_join(Replication *replication, Room *room, const MemberDef *def,
                             PeerChannel *peer_channel)
{
    (void)replication;
    Member *member = room_admit(room, def->kind, def->name, def->bot, def->keys.key, peer_channel);
    if (!member)
        return NULL;
    member->parent = def->keys.parent;
    return member->view;
}

void replication_leave(Replication *replication, ClientView *view)
{
    (void)replication;
    room_leave(view->member);
}

void replication_suspend(ClientView *view)
{
    static PeerChannel closed;
    view->peer_channel = &closed;
}

void replication_resume(ClientView *view, PeerChannel *peer_channel)
{
    client_view_reconnect(view, peer_channel);
}

uint32_t replication_last_heard(const ClientView *view)
{
    return member_last_heard(view->member);
}

void replication_broadcast(const ClientView *view, Message *message)
{
    const Room *room = view->member->room;
    for (uint32_t i = 0; i < room->member_count; i++)
        if (member_is_connected(room->members[i]))
            peer_channel_send(room->members[i]->view->peer_channel, message);
}

RejectReason replication_on_inputs(ClientView *view, const InputPacket *inputs)
{
    return room_receive(view->member, &(Message){MESSAGE_INPUTS, .inputs = *inputs});
}

void replication_on_course_loaded(ClientView *view, uint8_t round)
{
    room_receive(view->member, &(Message){MESSAGE_COURSE_LOADED, .round_number = round});
}

void replication_on_ready(ClientView *view, uint8_t round)
{
    room_receive(view->member, &(Message){MESSAGE_READY, .round_number = round});
}

void replication_on_follow(ClientView *view, const Follow *follow)
{
    room_receive(view->member, &(Message){MESSAGE_FOLLOW, .follow = *follow});
}

void replication_on_vote(ClientView *view, const Ballot *ballot)
{
    room_receive(view->member, &(Message){MESSAGE_VOTE, .ballot = *ballot});
}

void replication_on_download(ClientView *view, DownloadId id)
{
    client_view_on_download(view, id);
}
