#include "protocol/peer_channel.h"

#include "shared/platform/log.h"

/* The same mistake may recur in every tick, so only the 1st, 2nd, 4th and so on are logged. */
static void note_unencodable(PeerChannel *peer_channel, MessageType type)
{
    Transport *transport = peer_channel->transport;
    if (transport->rejected)
        transport->rejected[REJECT_UNENCODABLE]++;
    const uint64_t count = ++transport->totals.unencodable;
    if ((count & (count - 1)) == 0)
        log_line("bug: a message of type %d was not sent: a field is out of range (%llu so far)",
                 (int)type, (unsigned long long)count);
}

void peer_channel_send(PeerChannel *peer_channel, Message *message)
{
    if (!peer_channel->transport || !message_exists(message->type, peer_channel->protocol))
        return;
    uint8_t plain[MESSAGE_MAX];
    uint8_t encrypted[MESSAGE_MAX + CIPHER_OVERHEAD];
    ByteSpan packet = {plain, message_encode(message, peer_channel->protocol, plain)};
    if (packet.size == 0) {
        note_unencodable(peer_channel, message->type);
        return;
    }
    const Channel channel = message_channel(message->type);
    if (peer_channel->encrypted)
        packet = (ByteSpan){encrypted,
                            packet_encrypt(&peer_channel->cipher, channel, packet, encrypted)};
    transport_send(peer_channel->transport, peer_channel->peer, channel, packet);
}

RejectReason peer_channel_receive(PeerChannel *peer_channel, const TransportEvent *event,
                                  Message *message, uint8_t store[MESSAGE_MAX])
{
    ByteSpan plain = event->bytes;
    if (plain.size > MESSAGE_MAX + (peer_channel->encrypted ? CIPHER_OVERHEAD : 0U))
        return REJECT_OVERSIZED;
    if (peer_channel->encrypted) {
        const DecryptResult verdict =
            packet_decrypt(&peer_channel->cipher, event->channel, event->bytes, store);
        peer_channel->broken |= verdict == DECRYPT_SKIPPED;
        if (verdict != DECRYPT_OK)
            return verdict == DECRYPT_FORGED     ? REJECT_FORGED
                   : verdict == DECRYPT_REPLAYED ? REJECT_REPLAYED
                                                 : REJECT_OUT_OF_TURN;
        plain = (ByteSpan){store, plain.size - CIPHER_OVERHEAD};
    }
    if (!message_decode(message, peer_channel->protocol, plain))
        return REJECT_MALFORMED;
    if (message->type == MESSAGE_UNKNOWN)
        return REJECT_UNKNOWN_TYPE;
    return event->channel == message_channel(message->type) ? REJECT_NONE : REJECT_OUT_OF_TURN;
}
