#include "server/config/reload.h"

#include "server/bots/route_worker.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct Request {
    ReloadDone *done;
    void *context;
    struct Request *next;
} Request;

struct Reloader {
    uv_loop_t *uv;
    Server *server;
    const Config *first;
    RouteWorker search;
    uv_async_t job_done;
    Request *serving, *waiting; /* a request that comes during a load needs a load of its own */

    /* The worker's, while `serving`. */
    uv_work_t work;
    Config config;
    RoomSet room_set;
    bool loaded;
    Error error;
};

static void load(uv_work_t *work)
{
    Reloader *reloader = work->data;
    Error *error = &reloader->error;
    document_never_wait(true); /* a stuck load would hold up every later one, and the shutdown */
    reloader->loaded =
        config_load(&reloader->config, reloader->first->argc, reloader->first->argv, error) &&
        room_set_load(&reloader->room_set, &reloader->config.settings, error);
    document_never_wait(false);
}

static bool differ(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) != 0 : a != b;
}

/* Puts back what cannot change while the server runs, and lists the keys that tried to. */
static void hold_fixed(ServerSettings *next, const ServerSettings *first, char *keys, size_t size)
{
    const struct {
        const char *key;
        bool changed;
    } fixed[] = {{"bind", differ(next->bind, first->bind)},
                 {"port", next->port != first->port},
                 {"data", differ(next->data, first->data)},
                 {"http", differ(next->http, first->http)},
                 {"max-clients", next->max_clients > first->max_clients}};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (fixed[i].changed)
            text_append(keys, size, ", ", fixed[i].key);
    next->bind = first->bind;
    next->port = first->port;
    next->data = first->data;
    next->http = first->http;
    if (next->max_clients > first->max_clients)
        next->max_clients = first->max_clients;
}

static void apply(Reloader *reloader, char *outcome, size_t size)
{
    Server *server = reloader->server;
    char keys[64] = "";
    server->settings = reloader->config.settings;
    server->settings.room_count = 0; /* they point into the configuration; the lobby has them */
    hold_fixed(&server->settings, &reloader->first->settings, keys, sizeof keys);
    room_manager_adopt(&server->room_manager, &reloader->room_set, server->tick);
    server_update_transport(server);
    route_worker_update(&reloader->search);
    text_format(outcome, size, "reloaded rooms=%zu%s%s", server->room_manager.room_count,
                keys[0] ? ": a restart is needed for " : "", keys);
}

static void begin(Reloader *reloader);

static void conclude(uv_work_t *work, int status)
{
    (void)status;
    Reloader *reloader = work->data;
    char outcome[sizeof reloader->error.text + 64];
    if (reloader->loaded)
        apply(reloader, outcome, sizeof outcome);
    else
        text_format(outcome, sizeof outcome, "reload failed, so the old settings stay: %s",
                    reloader->error.text);
    log_line("%s", outcome);
    room_set_clear(&reloader->room_set);
    config_clear(&reloader->config);
    while (reloader->serving) {
        Request *request = reloader->serving;
        if (request->done)
            request->done(request->context, reloader->loaded, outcome);
        reloader->serving = request->next;
        free(request);
    }
    begin(reloader);
}

static void begin(Reloader *reloader)
{
    if (reloader->serving || !reloader->waiting)
        return;
    reloader->serving = reloader->waiting;
    reloader->waiting = NULL;
    uv_queue_work(reloader->uv, &reloader->work, load, conclude);
}

void reload_request(Reloader *reloader, ReloadDone *done, void *context)
{
    if (!done && reloader->waiting)
        return;
    Request *request = allocate(1, sizeof *request);
    *request = (Request){done, context, reloader->waiting};
    reloader->waiting = request;
    begin(reloader);
}

static void signal_job_done(void *handle)
{
    uv_async_send(handle);
}

static void on_job_done(uv_async_t *handle)
{
    reloader_find_routes(handle->data);
}

Reloader *reloader_create(uv_loop_t *uv, Server *server, const Config *config)
{
    Reloader *reloader = allocate(1, sizeof *reloader);
    reloader->uv = uv;
    reloader->server = server;
    reloader->first = config;
    reloader->work.data = reloader;
    reloader->search = (RouteWorker){.room_manager = &server->room_manager};
    uv_async_init(uv, &reloader->job_done, on_job_done);
    reloader->job_done.data = reloader;
    jobs_set_waker(signal_job_done, &reloader->job_done);
    route_worker_update(&reloader->search);
    return reloader;
}

void reloader_find_routes(Reloader *reloader)
{
    route_worker_update(&reloader->search);
}

void reloader_stop(Reloader *reloader)
{
    jobs_set_waker(NULL, NULL);
    uv_close((uv_handle_t *)&reloader->job_done, NULL);
}

void reloader_destroy(Reloader *reloader)
{
    route_worker_stop(&reloader->search);
    free(reloader);
}
