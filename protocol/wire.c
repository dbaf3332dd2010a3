#include "protocol/wire.h"

#include "shared/base/log.h"

/* The same mistake may recur in every tick, so only the 1st, 2nd, 4th and so on are logged. */
static void note_unencodable(Wire *wire, MessageType type)
{
    const uint64_t count = link_count_unencodable(wire->link);
    if ((count & (count - 1)) == 0)
        log_line("bug: a message of type %d was not sent: a field is out of range (%llu so far)",
                 (int)type, (unsigned long long)count);
}

void wire_send(Wire *wire, Message *message)
{
    if (!wire->link)
        return;
    uint8_t plain[MESSAGE_MAX];
    uint8_t sealed[MESSAGE_MAX + SEAL_OVERHEAD];
    Blob packet = {plain, message_encode(message, plain)};
    if (packet.size == 0) {
        note_unencodable(wire, message->type);
        return;
    }
    const Channel channel = message_channel(message->type);
    if (wire->sealed)
        packet = (Blob){sealed, seal_close(&wire->seal, channel, packet, sealed)};
    link_send(wire->link, wire->peer, channel, packet);
}

Rejection wire_receive(Wire *wire, const LinkEvent *event, Message *message,
                       uint8_t store[MESSAGE_MAX])
{
    Blob plain = event->bytes;
    if (plain.size > MESSAGE_MAX + (wire->sealed ? SEAL_OVERHEAD : 0U))
        return REJECT_OVERSIZED;
    if (wire->sealed) {
        const SealVerdict verdict = seal_open(&wire->seal, event->channel, event->bytes, store);
        wire->broken |= verdict == SEAL_SKIPPED;
        if (verdict != SEAL_OPENED)
            return verdict == SEAL_FORGED     ? REJECT_FORGED
                   : verdict == SEAL_REPLAYED ? REJECT_REPLAYED
                                              : REJECT_OUT_OF_TURN;
        plain = (Blob){store, plain.size - SEAL_OVERHEAD};
    }
    if (!message_decode(message, plain))
        return REJECT_MALFORMED;
    return event->channel == message_channel(message->type) ? REJECT_NONE : REJECT_OUT_OF_TURN;
}
