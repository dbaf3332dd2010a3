#include "protocol/transport/enet/enet_transport.h"
#include "server/config/config_file.h"
#include "server/event_loop.h"
#include "server/server_open.h"
#include "shared/platform/job.h"
#include "shared/platform/log.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char program[] = "hawser-server";

/* A client sends up to 60 packets a second, the kernel charges about 1 KiB for each, and the buffer
 * should outlast a stall of a quarter of a second. */
enum { BUFFER_PER_CLIENT = 16 << 10, BUFFER_GRANTED_MAX = 8 << 20 };

/* Through the log, so that it comes after the lines before it, and cannot wait for ever. */
static int fail(const Error *error)
{
    log_plain(STDERR_FILENO, "%s: %s", program, error->text);
    return EXIT_FAILURE;
}

static void check_receive_buffer(const Server *server)
{
    const int granted = enet_transport_receive_buffer(server->transport);
    const uint32_t clients = server->settings.max_clients;
    if (granted < BUFFER_GRANTED_MAX && granted < (int)clients * BUFFER_PER_CLIENT)
        log_line("warning: the receive buffer is %d KiB, which is enough for %d clients, not %u: "
                 "run \"sysctl -w net.core.rmem_max=%d\" as root, and restart",
                 granted >> 10, granted / BUFFER_PER_CLIENT, clients, BUFFER_GRANTED_MAX / 2);
}

static int check(Config *config)
{
    Error error;
    RoomSet room_set;
    Address address;
    const ServerSettings *settings = &config->settings;
    const bool sound =
        room_set_load(&room_set, settings, &error) &&
        address_resolve(settings->bind, (uint16_t)settings->port, &address, &error) &&
        address_require_ipv4(address, &error) &&
        (!settings->http || http_server_address(settings->http, &address, &error));
    if (sound) {
        config_file_print(config);
        room_set_print(&room_set);
    }
    room_set_clear(&room_set);
    return sound ? EXIT_SUCCESS : fail(&error);
}

static int serve(const Config *config)
{
    const ServerSettings *settings = &config->settings;
    Error error;
    jobs_start_threads();
    if (!log_start_queue(&error))
        return fail(&error);
    Server *server = server_open(settings, &error);
    if (!server)
        return fail(&error);
    HttpServer *http = settings->http ? http_server_create(server, &error) : NULL;
    if (settings->http && !http) {
        server_destroy(server);
        return fail(&error);
    }
    check_receive_buffer(server);
    event_loop_run(server, http, config);
    http_server_destroy(http);
    const bool drained = records_drain(server->records, &error);
    server_destroy(server);
    return drained ? EXIT_SUCCESS : fail(&error);
}

int main(int argc, char **argv)
{
    signal(SIGHUP, SIG_IGN); /* until the loop takes it */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    Config config;
    Error error;
    const int status = !config_load(&config, argc, argv, &error) ? fail(&error)
                       : config.check                            ? check(&config)
                                                                 : serve(&config);
    config_clear(&config);
    log_flush();
    return status;
}
