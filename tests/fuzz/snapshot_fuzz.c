/* A client that is told anything by its server, and plays and draws on. */
#include "client/net/session_internal.h"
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
    session->course_cache = &course_cache;
    session->input = size % 2 ? swing : NULL;
    double now = 1000;
    for (ByteSpan input = {data, size}, packet; fuzz_next(&input, &packet);) {
        Message message;
        if (packet.size > MESSAGE_MAX ||
            !message_decode(&message, (Protocol){.version = 1}, packet))
            continue;
        session_handle_message(session, &message);
        if (session->status.state == SESSION_FAILED)
            break;
        clock_sync_update(&session->clock_sync, now += 0.05);
        own_run_update(session, 0.05);
        Scene scene;
        session_scene(session, &scene);
    }
    session_destroy(session);
    return 0;
}
