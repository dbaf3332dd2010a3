/* floor_bench CLIENTS SECONDS: what a server pays ENet and the kernel for Hawser's traffic, with no
 * game behind it. Prints the server's CPU time as JSON. The clients are a child process. */
#include "protocol/codec/limits.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"

#include <enet/enet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { INPUT_BYTES = 36, INPUT_EVERY = 2, SNAPSHOT_BYTES = 130, SETTLING_TICKS = 3 * TICK_HZ };
enum { PATIENCE_TICKS = 60 * TICK_HZ };

static void await_tick(double origin, double tick)
{
    const double wait = origin + tick * TICK_SECONDS - clock_seconds();
    if (wait > 0)
        usleep((useconds_t)(wait * 1e6));
}

static void drain(ENetHost *host)
{
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
        } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
            host->recalculateBandwidthLimits = 0;
            enet_peer_throttle_configure(event.peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            enet_peer_ping_interval(event.peer, 2000);
        }
    }
}

static void send_zeros(ENetPeer *peer, size_t size)
{
    static const uint8_t zeros[SNAPSHOT_BYTES];
    if (peer->state == ENET_PEER_STATE_CONNECTED)
        enet_peer_send(peer, 0, enet_packet_create(zeros, size, ENET_PACKET_FLAG_UNSEQUENCED));
}

/* They take turns, evenly spread in time as unrelated machines would be. */
static _Noreturn void play_clients(ENetAddress server, uint32_t count, pid_t parent)
{
    ENetHost **hosts = allocate(count, sizeof(ENetHost *));
    const double origin = clock_seconds();
    for (uint32_t round = 0; getppid() == parent; round++) {
        for (uint32_t i = 0; i < count; i++) {
            await_tick(origin, (round + (double)i / count) * INPUT_EVERY);
            if (round == 0) {
                hosts[i] = enet_host_create(NULL, 1, 1, 0, 0);
                if (!hosts[i])
                    _exit(EXIT_FAILURE);
                enet_host_connect(hosts[i], &server, 1, 0);
            }
            send_zeros(hosts[i]->peers, INPUT_BYTES);
            drain(hosts[i]);
        }
    }
    _exit(EXIT_SUCCESS);
}

/* Milliseconds of CPU a second. */
static double serve(ENetHost *host, uint32_t ticks)
{
    const double origin = clock_seconds();
    const clock_t began = clock();
    for (uint32_t tick = 1; tick <= ticks; await_tick(origin, tick++)) {
        drain(host);
        for (size_t i = tick % SNAPSHOT_EVERY; i < host->peerCount; i += SNAPSHOT_EVERY)
            send_zeros(&host->peers[i], SNAPSHOT_BYTES);
        enet_host_flush(host);
    }
    return (double)(clock() - began) * 1000 / CLOCKS_PER_SEC / (clock_seconds() - origin);
}

int main(int argc, char **argv)
{
    const uint32_t count = argc == 3 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    const ENetAddress loopback = {ENET_HOST_TO_NET_32(0x7f000001), 0};
    ENetHost *host = count > 0 ? enet_host_create(&loopback, count, 1, 0, 0) : NULL;
    if (!host) {
        fputs("usage: floor_bench CLIENTS SECONDS, with 1 to 4095 clients\n", stderr);
        return 2;
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
        return EXIT_FAILURE;
    if (child == 0)
        play_clients(host->address, count, parent);
    for (int waited = 0; host->connectedPeers < count && waited < PATIENCE_TICKS; waited += TICK_HZ)
        serve(host, TICK_HZ);
    serve(host, SETTLING_TICKS);
    const double cpu = serve(host, (uint32_t)strtoul(argv[2], NULL, 10) * TICK_HZ);
    printf("{\"n\": %zu, \"cpu_ms_per_s\": %.1f}\n", host->connectedPeers, cpu);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    enet_host_destroy(host);
    return EXIT_SUCCESS;
}
