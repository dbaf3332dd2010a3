#include "server/clients/reception.h"

#include "server/clients/client_state.h"
#include "server/clients/dispatch.h"
#include "shared/base/memory.h"

#include <string.h>

/* Nearly all packets are inputs, which are far smaller than this. */
enum { BATCHED_MAX = 32, BATCHED_SIZE_MAX = 96 };

/* Packets come in no order, and handling one follows a chain of pointers into memory that has gone
 * cold. So they are gathered in batches, and each link is fetched for a whole batch at once. */
typedef struct {
    TransportEvent events[BATCHED_MAX];
    uint8_t bytes[BATCHED_MAX][BATCHED_SIZE_MAX];
    size_t count;
} Batch;

static void handle(Server *server, Listener *listener, const TransportEvent *event)
{
    Client *client = listener->clients[event->peer];
    if (client && event->kind == TRANSPORT_RECEIVED)
        server->rejected[dispatch_packet(server, client, event)]++;
    else if (client) /* a connect, too, ends whatever connection the peer had */
        client_on_disconnect(server, client, event->timed_out);
    if (event->kind == TRANSPORT_CONNECTED)
        client_on_connect(server, listener, event->peer);
}

/* Returns false if the event is not one that can wait. */
static bool add_to_batch(Batch *batch, const Listener *listener, const TransportEvent *event)
{
    const Client *client = listener->clients[event->peer];
    if (!client || event->kind != TRANSPORT_RECEIVED || event->channel != CHANNEL_LIVE ||
        event->bytes.size > BATCHED_SIZE_MAX || event->bytes.size == 0)
        return false;
    prefetch(client, offsetof(Client, address));
    TransportEvent *copy = &batch->events[batch->count];
    *copy = *event;
    copy->bytes.bytes = memcpy(batch->bytes[batch->count++], event->bytes.bytes, event->bytes.size);
    return true;
}

static void handle_batch(Server *server, Listener *listener, Batch *batch)
{
    const ClientView *views[BATCHED_MAX];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        views[count] = listener->clients[batch->events[i].peer]->view;
        if (views[count])
            prefetch(views[count++], offsetof(ClientView, wants_class));
    }
    for (size_t i = 0; i < count; i++)
        prefetch(views[i]->member, offsetof(Member, own_run.confirmed) + sizeof(Progress));
    for (size_t i = 0; i < count; i++)
        member_prefetch_inputs(views[i]->member);
    for (size_t i = 0; i < batch->count; i++)
        handle(server, listener, &batch->events[i]);
    batch->count = 0;
}

void reception_read(Server *server, Listener *listener)
{
    Batch batch;
    batch.count = 0;
    for (TransportEvent event; transport_poll(listener->transport, server->now, &event);) {
        const bool batched = add_to_batch(&batch, listener, &event);
        if (!batched || batch.count == BATCHED_MAX)
            handle_batch(server, listener, &batch);
        if (!batched)
            handle(server, listener, &event);
    }
    handle_batch(server, listener, &batch);
}
