#include "server/config/reload.h"

#include "server/room/room_set.h"
#include "shared/base/memory.h"
#include "shared/platform/job.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Config *config;
    PublicKey server_key;
    ServerSettings settings;
    RoomSet room_set;
    bool ok;
    Error error;
} Load;

struct Reloader {
    Server *server;
    const Config *first;
    ServerSettings current; /* owns the texts of the server's settings, once it has reloaded */
    Job *job;
    uint64_t ended, wanted; /* counts of loads */
    ReloadOutcome outcome;  /* of the latest */
};

static void run_load(void *data)
{
    Load *load = data;
    text_file_never_wait(true); /* a stuck load would hold up every later one, and the shutdown */
    load->ok = config_reload(load->config, &load->settings, &load->error) &&
               server_settings_stretch(&load->settings, load->server_key, &load->error) &&
               room_set_load(&load->room_set, &load->settings, &load->error);
    text_file_never_wait(false);
}

static void clear_load(void *data)
{
    Load *load = data;
    room_set_clear(&load->room_set);
    server_settings_clear(&load->settings);
}

static bool differ(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) != 0 : a != b;
}

/* Restores the settings that cannot change while the server runs, and lists those that differed. */
static void restore_fixed(ServerSettings *next, const ServerSettings *first, char *keys,
                          size_t size)
{
    const struct {
        const char *key;
        bool changed;
    } fixed[] = {{"bind", differ(next->bind, first->bind)},
                 {"port", next->port != first->port},
                 {"data", differ(next->data, first->data)},
                 {"store", differ(next->store, first->store)},
                 {"http", differ(next->http, first->http)},
                 {"web-root", differ(next->web_root, first->web_root)},
                 {"public-url", differ(next->public_url, first->public_url)},
                 {"upnp", next->upnp != first->upnp},
                 {"upnp-lease", next->upnp_lease != first->upnp_lease},
                 {"max-clients", next->max_clients > first->max_clients}};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (fixed[i].changed)
            text_append(keys, size, ", ", fixed[i].key);
    next->bind = first->bind;
    next->port = first->port;
    next->data = first->data;
    next->store = first->store;
    next->http = first->http;
    next->upnp = first->upnp;
    next->upnp_lease = first->upnp_lease;
    next->web_root = first->web_root;
    next->public_url = first->public_url;
    if (next->max_clients > first->max_clients)
        next->max_clients = first->max_clients;
}

static void apply(Reloader *reloader, Load *load)
{
    Server *server = reloader->server;
    char keys[160] = "";
    restore_fixed(&load->settings, &reloader->first->settings, keys, sizeof keys);
    server_settings_clear(&reloader->current);
    server->settings = reloader->current = load->settings;
    load->settings = (ServerSettings){0};
    room_manager_adopt(&server->room_manager, &load->room_set, server->tick);
    server_update_transport(server);
    text_format(reloader->outcome.text, sizeof reloader->outcome.text, "reloaded rooms=%zu%s%s",
                server->room_manager.room_count, keys[0] ? ": a restart is needed for " : "", keys);
}

static void start_if_wanted(Reloader *reloader)
{
    static const JobKind kind = {.work = run_load, .clear = clear_load};
    if (reloader->job || reloader->ended == reloader->wanted)
        return;
    Load *load = allocate(1, sizeof *load);
    load->config = reloader->first;
    load->server_key = reloader->server->identity.key;
    reloader->job = job_start(&kind, load);
}

uint64_t reloader_request(Reloader *reloader)
{
    reloader->wanted = reloader->ended + (reloader->job ? 2 : 1);
    start_if_wanted(reloader);
    return reloader->wanted;
}

void reloader_update(Reloader *reloader)
{
    Load *load = job_result(reloader->job);
    if (!load)
        return;
    ReloadOutcome *outcome = &reloader->outcome;
    outcome->ok = load->ok;
    if (load->ok)
        apply(reloader, load);
    else
        text_format(outcome->text, sizeof outcome->text,
                    "reload failed, so the old settings stay: %s", load->error.text);
    log_line("%s", outcome->text);
    job_release(&reloader->job);
    reloader->ended++;
    start_if_wanted(reloader);
}

const ReloadOutcome *reloader_outcome(const Reloader *reloader, uint64_t ticket)
{
    return reloader->ended >= ticket ? &reloader->outcome : NULL;
}

Reloader *reloader_create(Server *server, const Config *config)
{
    Reloader *reloader = allocate(1, sizeof *reloader);
    reloader->server = server;
    reloader->first = config;
    return reloader;
}

void reloader_destroy(Reloader *reloader)
{
    if (!reloader)
        return;
    job_wait(reloader->job);
    job_release(&reloader->job);
    reloader->server->settings = reloader->first->settings;
    server_settings_clear(&reloader->current);
    free(reloader);
}
