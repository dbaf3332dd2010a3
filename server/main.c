#include "server/config/config_print.h"
#include "server/event_loop.h"
#include "server/http/http_server.h"
#include "server/sharing/qr_code.h"
#include "shared/platform/log.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char program[] = "hawser-server";

/* Through the log, so that it comes after the lines before it, and cannot wait for ever. */
static int fail(const Error *error)
{
    log_plain(STDERR_FILENO, "%s: %s", program, error->text);
    return EXIT_FAILURE;
}

static int check(ServerSettings *settings)
{
    Error error;
    RoomSet room_set;
    Address address;
    const bool valid =
        room_set_load(&room_set, settings, &error) &&
        address_resolve(settings->bind, (uint16_t)settings->port, &address, &error) &&
        address_require_ipv4(address, &error) &&
        (!settings->http || http_server_address(settings->http, &address, &error));
    if (valid)
        config_print(settings, &room_set);
    room_set_clear(&room_set);
    return valid ? EXIT_SUCCESS : fail(&error);
}

static void on_signal(uv_signal_t *handle, int number)
{
    if (number == SIGHUP)
        event_loop_reload(handle->loop->data);
    else if (number == SIGUSR1)
        event_loop_drain(handle->loop->data, "SIGUSR1");
    else
        event_loop_stop(handle->loop->data, number == SIGINT ? "SIGINT" : "SIGTERM");
}

/* The handles are never closed: a second signal would then kill the server with records unsaved. */
static void watch_signals(uv_loop_t *uv)
{
    static uv_signal_t interrupt, terminate, hangup, drain;
    uv_signal_init(uv, &interrupt);
    uv_signal_init(uv, &terminate);
    uv_signal_init(uv, &hangup);
    uv_signal_init(uv, &drain);
    uv_signal_start(&drain, on_signal, SIGUSR1);
    uv_signal_start(&interrupt, on_signal, SIGINT);
    uv_signal_start(&terminate, on_signal, SIGTERM);
    uv_signal_start(&hangup, on_signal, SIGHUP);
}

static void on_allocate(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    static char discarded[256];
    (void)handle, (void)wanted;
    *buffer = uv_buf_init(discarded, sizeof discarded);
}

static void on_input(uv_stream_t *input, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    if (size >= 0)
        return;
    uv_read_stop(input);
    event_loop_stop(input->loop->data, "standard input closed");
}

static void watch_input(uv_loop_t *uv)
{
    static uv_pipe_t input;
    uv_pipe_init(uv, &input, 0);
    if (uv_guess_handle(0) == UV_FILE || uv_pipe_open(&input, 0) != 0 ||
        uv_read_start((uv_stream_t *)&input, on_allocate, on_input) != 0)
        event_loop_stop(uv->data, "standard input is not a pipe");
}

static void print_qr_code(const char *link)
{
    const QrCode code = qr_code_of(link);
    char line[QR_LINE_SIZE];
    for (int row = 0; row < code.size; row += 2)
        log_on_white(qr_code_line(line, &code, row));
}

/* Prints the link once the router has answered, and again whenever it changes. */
static void announce_link(void *context)
{
    static char announced[PUBLIC_URL_SIZE];
    const uv_loop_t *uv = context;
    const Invitation *invitation = event_loop_invitation(uv->data);
    if (invitation->pending || strcmp(invitation->link, announced) == 0)
        return;
    text_copy(announced, sizeof announced, invitation->link);
    if (isatty(STDOUT_FILENO))
        print_qr_code(invitation->link);
    log_plain(STDOUT_FILENO, "send this link: %s", invitation->link);
    if (invitation->reach[0])
        log_plain(STDOUT_FILENO, "%s%s", invitation->reach,
                  invitation->router[0] ? ""
                                        : " For friends elsewhere, see --upnp and --public-url.");
}

/* The server touches a few bytes of every client in each tick, and so waits for the page tables
 * more than for its own work. This leaves a free stretch in the heap, which malloc then uses first,
 * and asks for huge pages there. They take no memory until they are used. */
static void use_huge_pages(uint32_t max_clients)
{
    enum { BYTES_PER_CLIENT = 48 << 10, HUGE_PAGE = 2 << 20, USUAL_MMAP_MAX = 65536 };
    const size_t size = ((size_t)max_clients * BYTES_PER_CLIENT / HUGE_PAGE + 4) * HUGE_PAGE;
    mallopt(M_MMAP_MAX, 0);
    void *stretch = aligned_alloc(HUGE_PAGE, size);
    /* Without a block above it, glibc would give the stretch back. */
    static void *volatile above __attribute__((unused));
    above = malloc((size_t)2 * HUGE_PAGE);
    mallopt(M_MMAP_MAX, USUAL_MMAP_MAX);
    if (stretch)
        madvise(stretch, size, MADV_HUGEPAGE);
    free(stretch);
}

static int serve(const Config *config)
{
    static uv_loop_t uv;
    static GameClock never_paused;
    Error error;
    if (!log_start_queue(&error))
        return fail(&error);
    use_huge_pages(config->settings.max_clients);
    jobs_start_threads();
    uv_loop_init(&uv);
    EventLoop *loop = uv.data = event_loop_create(
        &(EventLoopDef){&uv, config, &never_paused, announce_link, &uv, .listed = true}, &error);
    if (!loop)
        return fail(&error);
    watch_signals(&uv);
    if (config->exit_with_stdin)
        watch_input(&uv);

    char address[ADDRESS_TEXT_SIZE];
    log_flush(); /* whoever waits for the next line then finds the start's warnings in the log */
    log_plain(STDOUT_FILENO, "listening on %s",
              address_text(address, transport_address(event_loop_admin(loop)->server->transport)));
    announce_link(&uv);
    event_loop_run(loop);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGUSR1, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    return event_loop_destroy(loop, &error) ? EXIT_SUCCESS : fail(&error);
}

int main(int argc, char **argv)
{
    signal(SIGHUP, SIG_IGN); /* until watch_signals */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    Config config;
    Error error;
    const int status = !config_load(&config, argc, argv, &error) ? fail(&error)
                       : config.check                            ? check(&config.settings)
                                                                 : serve(&config);
    server_settings_clear(&config.settings);
    log_flush();
    return status;
}
