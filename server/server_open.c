#include "server/server_open.h"

#include "protocol/transport/enet/enet_transport.h"
#include "protocol/transport/native/websocket_listener.h"
#include "server/clients/ban_files.h"
#include "server/room/room_set.h"
#include "shared/platform/log.h"
#include "shared/store/postgres/postgres_store.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { FILES_BESIDES_PEERS = 640 }; /* with the HTTP server's connections and their files */

static bool has_file(const char *data, const char *name)
{
    char path[PATH_SIZE];
    return fs_join(path, data, name, &(Error){0}) && fs_exists(path);
}

static bool open_identity(Identity *identity, const char *data, Error *error)
{
    const bool used = has_file(data, "records.db") || has_file(data, "replays");
    const bool lost = used && !has_file(data, "server.key");
    char path[PATH_SIZE];
    if (!fs_join(path, data, "server.key", error) || !identity_open(identity, path, error))
        return false;
    if (lost)
        log_line("warning: %s was missing from a folder that has been used, so the server has a "
                 "new key. Players who have been here will be warned of it, and will not send a "
                 "password. To undo this, stop the server and restore the file from a backup",
                 path);
    return true;
}

static bool open_data(ServerDef *def, char data[PATH_SIZE], Error *error)
{
    const char *given = def->settings->data;
    const char *url = def->settings->store;
    if (given)
        snprintf(data, PATH_SIZE, "%s", given);
    if (!(given || fs_user_path(data, FOLDER_DATA, DEFAULT_DATA_FOLDER, error)) ||
        !fs_make_folder(data, error) || !open_identity(&def->identity, data, error) ||
        !ban_files_load(&def->bans, data, def->date, error))
        return false;
    def->records = records_create(url ? postgres_store_open(url, STORE_WRITE, error)
                                      : sqlite_store_recover(data, error),
                                  error);
    return def->records != NULL;
}

static Server *create(const ServerSettings *settings, Error *error)
{
    char data[PATH_SIZE] = "";
    RoomSet rooms = {0};
    ServerDef def = {.settings = settings, .rooms = &rooms, .date = time(NULL)};
    Server *server = NULL;
    if (open_data(&def, data, error) && room_set_load(&rooms, settings, error)) {
        server = server_create(&def);
        memcpy(server->data, data, sizeof data);
        if (settings->store)
            snprintf(server->store_url, sizeof server->store_url, "%s", settings->store);
    } else {
        records_destroy(def.records);
        bans_clear(&def.bans);
    }
    room_set_clear(&rooms);
    return server;
}

/* Each WebSocket peer is an open file, and the usual soft limit is only 1024. */
static void raise_file_limit(const Server *server)
{
    const rlim_t wanted = server->peer_count + FILES_BESIDES_PEERS;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted)
        return;
    files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < wanted)
        log_line("warning: %u clients over WebSocket need a limit of %llu open files: raise it "
                 "with \"ulimit -n\", or lower --max-clients",
                 server->settings.max_clients, (unsigned long long)wanted);
}

static bool add_websocket(Server *server, Error *error)
{
    raise_file_limit(server);
    server->websocket = websocket_listener_create(server->peer_count, server->rejected, error);
    if (server->websocket)
        server_add_transport(server, server->websocket);
    return server->websocket != NULL;
}

Server *server_open(const ServerSettings *settings, Error *error)
{
    Server *server = create(settings, error);
    if (!server)
        return NULL;
    Address address;
    if (records_await_boards(server->records, error) &&
        address_resolve(settings->bind, (uint16_t)settings->port, &address, error)) {
        server->transport =
            enet_transport_listen(address, server->peer_count, server->rejected, error);
        if (!server->transport && error->code == ERROR_BUSY && settings->port_hint)
            text_append(error->text, sizeof error->text, " ", settings->port_hint);
    }
    if (server->transport)
        server_add_transport(server, server->transport);
    if (server->transport && (!settings->http || add_websocket(server, error)))
        return server;
    server_destroy(server);
    return NULL;
}
