/* A real server on loopback, and a client that joins it properly and then says anything. */
#include "client/net/session.h"
#include "client/net/session_internal.h"
#include "server/server_open.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

static Server *server;
static double now = 1000;

static void step(Session *session)
{
    now += TICK_SECONDS;
    session_update(session, now);
    server_advance(server, 1, now);
}

static void start_server(void)
{
    ServerSettings settings = server_settings_default();
    settings.bind = "127.0.0.1";
    settings.port = 0;
    settings.max_clients = 8;
    Error error;
    server = server_open(&settings, &error);
    assert(server);
}

/* The fuzzer cannot guess the room's round and tick, so its own are taken as offsets from them. */
static void aim_at_the_present(Message *message, const Session *session)
{
    const uint8_t round = session->status.round.number;
    if (message->type == MESSAGE_INPUTS) {
        message->inputs.run.round += round;
        message->inputs.run.start += server->tick / 64 * 64;
    } else if (message->type == MESSAGE_SEAT_INPUTS) {
        message->seat_inputs.own.run.round += round;
        message->seat_inputs.own.run.start += session->prediction.id.start;
    } else if (message->type == MESSAGE_COURSE_LOADED || message->type == MESSAGE_READY) {
        message->round_number += round;
    } else if (message->type == MESSAGE_DOWNLOAD_REQUEST && message->fetch.course.bytes[0] == 0) {
        message->fetch.course = session->status.round.hash;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static CourseCache course_cache;
    static const char *const rooms[] = {"race", "practice", "crane"};
    if (!server)
        start_server();
    char address[ADDRESS_TEXT_SIZE];
    const SessionConfig config = {address_text(address, transport_address(server->transport)),
                                  rooms[size % 3],
                                  "fuzz",
                                  .spectator = size % 4 == 0,
                                  .own_server = true,
                                  .course_cache = &course_cache};
    Error error;
    Session *session = session_create(&config, now, &error);
    assert(session);
    while (session->status.state == SESSION_CONNECTING)
        step(session);
    for (ByteSpan input = {data, size}, packet; fuzz_next(&input, &packet); step(session)) {
        Message message;
        if (packet.size > MESSAGE_MAX - 1 ||
            !message_decode(&message, (Protocol){PROTOCOL_VERSION, PROTOCOL_FEATURES}, packet))
            continue;
        aim_at_the_present(&message, session);
        session_send(session, &message);
    }
    for (int i = 0; i < 2 * SNAPSHOT_EVERY; i++)
        step(session);
    session_destroy(session);
    return 0;
}
