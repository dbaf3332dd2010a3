/* All that a stranger can reach: the connect filter, the key exchange and the packet cipher. */
#include "protocol/codec/message.h"
#include "protocol/crypto/handshake.h"
#include "protocol/transport/enet/connect_filter.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <sodium.h>

static void try_filter(ByteSpan datagram)
{
    static uint64_t rejected[REJECT_COUNT];
    ENetPeer peers[2] = {0};
    ENetHost host = {.socket = ENET_SOCKET_NULL, .peers = peers, .peerCount = 2};
    host.receivedData = (enet_uint8 *)datagram.bytes;
    host.receivedDataLength = datagram.size;
    ReplySources sources = {&host, .by_peer = (uint32_t[2]){0}};
    ConnectFilter filter = connect_filter_create(rejected, &sources);
    /* One key in 2^31 gives the datagram's cookie by chance, but not two in a row. */
    ConnectFilter other = connect_filter_create(rejected, &sources);
    const bool admitted =
        connect_filter_admits(&filter, &host, 1000) && connect_filter_admits(&other, &host, 1000);
    assert(!admitted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (sodium_init() < 0)
        return 0;
    const Identity identity = identity_derive(&(Identity){0}, "fuzz");
    const Protocol protocol = {(uint16_t)(1 + size % PROTOCOL_VERSION), 0};
    Handshake handshake = {.transcript.offered = protocol};
    PacketCipher cipher = {0};
    for (ByteSpan input = {data, size}, packet; fuzz_next(&input, &packet);) {
        try_filter(packet);
        if (packet.size > MESSAGE_MAX)
            continue;
        uint8_t plain[MESSAGE_MAX];
        const DecryptResult verdict =
            packet_decrypt(&cipher, (Channel)(size % CHANNEL_COUNT), packet, plain);
        bool forged = verdict == DECRYPT_OK;
        Message message;
        if (!message_decode(&message, protocol, packet))
            message.type = MESSAGE_TYPE_END;
        if (message.type == MESSAGE_HELLO)
            handshake_challenge(&handshake, &message.hello,
                                (HandshakeServer){&identity, protocol, false}, &(Challenge){0},
                                &cipher);
        else if (message.type == MESSAGE_CHALLENGE)
            forged |= handshake_client_finish(&handshake, &message.challenge, &identity, &(Join){0},
                                              &cipher);
        else if (message.type == MESSAGE_JOIN)
            forged |= handshake_verify_join(&handshake, &message.join);
        assert(!forged);
    }
    return 0;
}
