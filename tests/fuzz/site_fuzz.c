/* Any request to the site gets a reply, and one that claims to be JSON is. The input's lines are
 * the path, the query's arguments and the headers. */
#include "server/http/http_routes.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/memory_server.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static MemoryServer server;
static RecordStore *store;

static void start_server(void)
{
    server = memory_server_create();
    store = memory_store_create();
    static Session *bots[MODE_COUNT];
    for (int mode = 0; mode < MODE_COUNT; mode++)
        bots[mode] = memory_server_join(
            &server,
            (SessionConfig){.room = mode_names[mode], .name = mode_names[mode], .bot = true});
    for (int tick = 0; tick < 3 * TICK_HZ; tick++) {
        for (int mode = 0; mode < MODE_COUNT; mode++)
            session_update(bots[mode], server.now);
        memory_server_tick(&server);
    }
}

static HttpRequest request_of(char *text)
{
    HttpRequest request = {"GET", .path = strsep(&text, "\n"), .may_join = true, .may_watch = true};
    const char **const fields[] = {&request.room,         &request.search,
                                   &request.page,         &request.limit,
                                   &request.offset,       &request.cup,
                                   &request.heat,         &request.view,
                                   &request.host,         &request.accept_encoding,
                                   &request.if_none_match};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *line = strsep(&text, "\n");
        *fields[i] = line && *line ? line : NULL;
    }
    return request;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!server.core)
        start_server();
    char *text = fuzz_text(data, size);
    const HttpRequest request = request_of(text);
    Activity activity = {0};
    activity_read(&activity, server.core);
    const ServerStats stats = {.status = status_of(server.core)};
    const HttpContext context = {&stats, &activity, store, server.live, .web_root = &(WebRoot){""}};

    char *body = NULL;
    size_t body_size = 0;
    FILE *file = open_memstream(&body, &body_size);
    const HttpReply reply = http_routes_answer(&context, &request, file);
    fclose(file);
    assert(reply.code >= 200 && reply.code < 600);
    assert(!strpbrk(reply.link, "\r\n") && !strpbrk(reply.disposition, "\r\n"));
    if (strstr(reply.type, "application/json")) {
        json_t *json = json_loadb(body, body_size, 0, NULL);
        assert(json);
        json_decref(json);
    }
    free(body);
    activity_clear(&activity);
    free(text);
    return 0;
}
