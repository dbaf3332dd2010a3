/* Any request to the admin socket gets one line of JSON in reply, with a result or an error. Each
 * line of the input has a connection of its own, to a server on which a bot plays. */
#include "server/admin/native/admin_server.h"
#include "server/admin/native/native_commands.h"
#include "shared/platform/admin_socket.h"
#include "shared/store/native/store_open.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/memory_server.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/un.h>
#include <unistd.h>

static const char folder[] = "admin-fuzz";

static MemoryServer server;
static Transport unbound;
static Session *bot;
static Config config;
static Reloader *reloader;
static AdminServer *admin;

static void start_server(void)
{
    /* The commands on records open the folder's store for themselves. */
    RecordStore *store = fs_make_folder(folder, &(Error){0})
                             ? store_open(folder, NULL, STORE_WRITE, &(Error){0})
                             : NULL;
    assert(store);
    store_close(store);

    server = memory_server_create();
    text_copy(server.core->data, sizeof server.core->data, folder);
    bot = memory_server_join(&server, (SessionConfig){.room = "race", .name = "Bo", .bot = true});
    /* "open" and "close" need a UDP socket. They refuse a server that is not on loopback. */
    server.core->transport = &unbound;
    config.settings = server.core->settings;
    reloader = reloader_create(server.core, &config);
    admin =
        admin_server_create(uv_default_loop(), native_commands_target(server.core, reloader), 0);
}

static void stop_server(void)
{
    admin_server_destroy(admin);
    reloader_destroy(reloader);
    session_destroy(bot);
    memory_server_destroy(&server);
}

static void step(void)
{
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    admin_server_update(admin);
    reloader_update(reloader);
    session_update(bot, server.now);
    memory_server_tick(&server);
}

/* Returns the connection. */
static int send_request(ByteSpan request)
{
    char path[PATH_SIZE];
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    admin_socket_path(path, folder, 0, &(Error){0});
    text_copy(address.sun_path, sizeof address.sun_path, path);
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert(connection >= 0);
    const bool sent = connect(connection, (struct sockaddr *)&address, sizeof address) == 0 &&
                      write(connection, request.bytes, request.size) > 0 &&
                      shutdown(connection, SHUT_WR) == 0;
    assert(sent);
    return connection;
}

/* Runs the server until it hangs up. The caller frees the text. */
static char *await_reply(int connection)
{
    char *text = NULL;
    size_t size = 0, capacity = 0;
    for (bool open = true; open;) {
        step();
        text = reserve(text, &capacity, size + ADMIN_REQUEST_MAX + 1, 1);
        const ssize_t got = read(connection, text + size, ADMIN_REQUEST_MAX);
        open = got > 0 || (got < 0 && errno == EAGAIN);
        size += got > 0 ? (size_t)got : 0;
    }
    close(connection);
    text[size] = '\0';
    return text;
}

static bool is_obeyed(ByteSpan request)
{
    char *text = await_reply(send_request(request));
    assert(strcspn(text, "\n") + 1 == strlen(text));
    json_t *reply = json_loads(text, 0, NULL);
    const json_t *ok = json_object_get(reply, "ok");
    const bool obeyed = json_is_true(ok);
    assert(json_is_boolean(ok));
    assert(obeyed ? json_object_get(reply, "result") != NULL
                  : json_string_length(json_object_get(reply, "error")) > 0);
    json_decref(reply);
    free(text);
    return obeyed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!server.core)
        start_server();
    bool obeyed = false;
    for (const uint8_t *line = data, *next; line < data + size; line = next) {
        const uint8_t *newline = memchr(line, '\n', (size_t)(data + size - line));
        next = newline ? newline + 1 : data + size;
        obeyed |= is_obeyed((ByteSpan){line, (size_t)(next - line)});
    }
    /* A command such as "ban" would change what the inputs that follow do. */
    if (obeyed)
        stop_server();
    return 0;
}
