/* Replication: what joins a client's connection to a member of a room. It applies the client's
 * messages to the room, and sends the client what happens there. */
#pragma once

#include "protocol/peer_channel.h"
#include "server/replication/client_view.h"
#include "server/room/room.h"

/* A server has one. All zero is empty, and it is empty again once every client has left. */
typedef struct {
    RoomAudience *audiences; /* one for each room that has clients */
} Replication;

/* Seats a client in the room, as `view->member`. NULL if the room is full. The channel must stay
 * at its address until the client leaves or is suspended. */
ClientView *replication_join(Replication *replication, Room *room, const MemberDef *def,
                             PeerChannel *peer_channel);
/* Takes the member out of its room, and destroys the view. */
void replication_leave(Replication *replication, ClientView *view);
/* The connection is lost. The member keeps its place, and is sent nothing. */
void replication_suspend(ClientView *view);
/* Carries on over a new connection, and repeats what the old one may have lost. */
void replication_resume(ClientView *view, PeerChannel *peer_channel);
/* The room tick at which the client last sent inputs, or else joined. */
uint32_t replication_last_heard(const ClientView *view);

/* Once a tick, after the rooms' ticks. Sends what is due, and passes on the records' outcomes. */
void replication_update(Replication *replication, RecordQueue *records);

/* Whether snapshots and forwarded inputs go only in the ticks that SNAPSHOT_EVERY divides. */
bool replication_sends_in_one_tick(const Replication *replication);

/* Sends to every connected client in the room of `view`, itself included. */
void replication_broadcast(const ClientView *view, Message *message);

/* One handler for each message that a client sends to its room. `overdue_ticks` is how many
 * ticks had fallen due, without being run, when the packet arrived. */
RejectReason replication_on_inputs(ClientView *view, const InputPacket *inputs,
                                   uint32_t overdue_ticks);
RejectReason replication_on_seat_inputs(ClientView *view, const SeatInputPacket *inputs);
void replication_on_course_loaded(ClientView *view, uint8_t round);
void replication_on_ready(ClientView *view, uint8_t round);
void replication_on_unready(ClientView *view, uint8_t round);
void replication_on_rematch(ClientView *view, uint8_t round);
void replication_on_follow(ClientView *view, const Follow *follow);
void replication_on_class_request(ClientView *view, bool wanted);
void replication_on_vote(ClientView *view, const Ballot *ballot);
void replication_on_download(ClientView *view, DownloadId id);
