#include "protocol/wire.h"

#include <assert.h>

const char *rejection_name(Rejection rejection)
{
    static const char *const names[REJECT_COUNT] = {
        [REJECT_NONE] = "none",
        [REJECT_OVERSIZED] = "oversized",
        [REJECT_MALFORMED] = "malformed",
        [REJECT_OUT_OF_TURN] = "out_of_turn",
    };
    return names[rejection];
}

void wire_send(Wire *wire, Message *message)
{
    uint8_t bytes[MESSAGE_MAX];
    const size_t size = message_encode(message, bytes);
    assert(size > 0);
    link_send(wire->link, wire->peer, message_channel(message->type), (Blob){bytes, size});
}

Rejection wire_receive(Wire *wire, const LinkEvent *event, Message *message)
{
    (void)wire;
    if (event->bytes.size > MESSAGE_MAX)
        return REJECT_OVERSIZED;
    if (!message_decode(message, event->bytes))
        return REJECT_MALFORMED;
    return event->channel == message_channel(message->type) ? REJECT_NONE : REJECT_OUT_OF_TURN;
}
