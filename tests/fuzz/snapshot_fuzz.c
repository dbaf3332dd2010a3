/* A client that is told anything by its server, and plays and draws on. */
#include "client/net/message_handlers.h"
#include "client/net/session.h"
#include "shared/base/memory.h"
#include "tests/fuzz/fuzz.h"

static Input swing(void *context, const RunState *state, const Course *course)
{
    (void)context;
    (void)course;
    return (Input){.move = AXIS_MAX, .buttons = state->progress.ticks & 16 ? BUTTON_GRAPPLE : 0};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static CourseCache course_cache;
    Session *session = allocate(1, sizeof *session);
    session->course_download.shared = &course_cache;
    /* This picks the coding of the snapshots' entities. */
    session->connection.peer_channel.protocol.version = size % 8 < 6 ? PROTOCOL_VERSION : 1;
    double now = 1000;
    for (ByteSpan input = {data, size}, packet; fuzz_next(&input, &packet);) {
        Message message;
        if (packet.size > MESSAGE_MAX ||
            !message_decode(&message, (Protocol){PROTOCOL_VERSION, PROTOCOL_FEATURES}, packet))
            continue;
        session_handle_message(session, &message);
        if (session->status.state == SESSION_FAILED)
            break;
        clock_sync_update(&session->clock_sync, now += 0.05);
        while (downloads_next_request(&session->downloads, now, &message))
            session_send(session, &message);
        const PredictionUpdate update = {&session->status.round,
                                         session->course,
                                         session->clock_sync.predicted.tick,
                                         session->snapshots.newest,
                                         0.05,
                                         .input = swing};
        if (size % 2 && session->course && session->clock_sync.running)
            prediction_update(&session->prediction, &update);
        Scene scene;
        session_scene(session, &scene);
    }
    session_destroy(session);
    return 0;
}
