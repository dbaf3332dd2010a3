/* The event loop: opens a server's data folder and sockets, and runs it in real time on libuv. It
 * leaves signals and the standard streams to the program, so it can run on any one thread. */
#pragma once

#include "server/admin/command.h"
#include "server/config/config.h"
#include "server/sharing/invitation.h"
#include "server/tick_timer.h"

#include <uv.h>

typedef struct EventLoop EventLoop;

/* What the pointers point to outlives the event loop. */
typedef struct {
    uv_loop_t *uv; /* may have handles of the program's own */
    const Config *config;
    const GameClock *clock; /* while it is paused, clients stay connected but no tick runs */
    void (*on_wake)(void *context); /* called on each turn of the loop; may be NULL */
    void *context;
    bool listed; /* it puts itself in the store's list of servers */
} EventLoopDef;

/* It waits for the disk. */
EventLoop *event_loop_create(const EventLoopDef *def, Error *error);
/* Saves the records that are still queued, and fails if it cannot. */
bool event_loop_destroy(EventLoop *loop, Error *error);

/* Returns after event_loop_stop, once the clients have been told. */
void event_loop_run(EventLoop *loop);
/* `why` is for the log. */
void event_loop_stop(EventLoop *loop, const char *why);
/* Stops once the heats are over and the players have been sent on: see clients/drain.h. */
void event_loop_drain(EventLoop *loop, const char *why);
/* Reads the configuration and the courses again. The log has the outcome. */
void event_loop_reload(EventLoop *loop);

/* Its server, with every admin command. */
const AdminTarget *event_loop_admin(const EventLoop *loop);
/* The link to send, and the router's state. A call of `on_wake` follows each change. */
const Invitation *event_loop_invitation(const EventLoop *loop);
