/* A client that is told anything by its server, and plays and draws on. */
#include "client/net/session_state.h"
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
    static Shelf shelf;
    Session *session = allocate(1, sizeof *session);
    session->shelf = &shelf;
    session->input = size % 2 ? swing : NULL;
    double now = 1000;
    for (Blob input = {data, size}, packet; fuzz_next(&input, &packet);) {
        Message message;
        if (packet.size > MESSAGE_MAX || !message_decode(&message, packet))
            continue;
        inbox_receive(session, &message);
        if (session->status.state == SESSION_FAILED)
            break;
        timing_update(&session->timing, now += 0.05);
        own_run_update(session, 0.05);
        Scene scene;
        session_scene(session, &scene);
    }
    session_destroy(session);
    return 0;
}
