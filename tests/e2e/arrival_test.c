/* A real listener tells how long a packet lay in its socket. */
#include "protocol/transport/enet/enet_transport.h"
#include "shared/platform/clock.h"
#include "tests/support/suite.h"

#include <netinet/in.h>
#include <uv.h>

static const double patience = 60;

/* Returns whether one of the events was of that kind. */
static bool drain(Transport *transport, TransportEventKind kind)
{
    bool seen = false;
    for (TransportEvent event; transport_poll(transport, clock_seconds(), &event);)
        seen |= event.kind == kind;
    transport_flush(transport);
    return seen;
}

START_TEST(a_packet_waited_from_its_arrival_until_it_was_read)
{
    uint64_t rejected[REJECT_COUNT] = {0};
    Error error;
    const Address loopback = address_from_ipv4(htonl(INADDR_LOOPBACK), 0);
    Transport *server = enet_transport_listen(loopback, 1, rejected, &error);
    Transport *client =
        enet_transport_connect(transport_address(server), &(NetworkConditions){0}, &error);
    const double began = clock_seconds();
    while (!drain(server, TRANSPORT_CONNECTED)) {
        ck_assert(clock_seconds() < began + patience);
        drain(client, TRANSPORT_CONNECTED);
    }
    /* The kernel begins to time arrivals a little after it is asked to. */
    double waited = 0, elapsed = 0;
    while (waited < 0.02) {
        const double sent = clock_seconds();
        ck_assert(sent < began + patience);
        transport_send(client, 0, CHANNEL_LIVE, (ByteSpan){(const uint8_t *)"x", 1});
        transport_flush(client);
        uv_sleep(25);
        waited = drain(server, TRANSPORT_RECEIVED) ? transport_waited(server, 0) : 0;
        elapsed = clock_seconds() - began;
    }
    ck_assert_double_le(waited, elapsed);
    transport_destroy(client);
    transport_destroy(server);
}
END_TEST

RUN_TESTS("arrival", a_packet_waited_from_its_arrival_until_it_was_read)
