/* All that a stranger can reach: the porter, the key exchange and the seal. */
#include "protocol/crypto/handshake.h"
#include "protocol/transport/enet/connect_filter.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <sodium.h>

static void try_porter(ByteSpan datagram)
{
    static uint64_t rejected[REJECT_COUNT];
    ENetPeer peers[2] = {0};
    ENetHost host = {.socket = ENET_SOCKET_NULL, .peers = peers, .peerCount = 2};
    host.receivedData = (enet_uint8 *)datagram.bytes;
    host.receivedDataLength = datagram.size;
    ReplySources sources = {&host, .by_peer = (uint32_t[2]){0}};
    ConnectFilter porter = connect_filter_create(rejected, &sources);
    /* One key in 2^31 gives the datagram's cookie by chance, but not two in a row. */
    ConnectFilter other = connect_filter_create(rejected, &sources);
    const bool admitted =
        connect_filter_admits(&porter, &host, 1000) && connect_filter_admits(&other, &host, 1000);
    assert(!admitted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (sodium_init() < 0)
        return 0;
    const Identity identity = identity_derive(&(Identity){0}, "fuzz");
    Handshake handshake = {0};
    PacketCipher cipher = {0};
    for (ByteSpan input = {data, size}, packet; fuzz_next(&input, &packet);) {
        try_porter(packet);
        if (packet.size > MESSAGE_MAX)
            continue;
        uint8_t plain[MESSAGE_MAX];
        const DecryptResult verdict =
            packet_decrypt(&cipher, (Channel)(size % CHANNEL_COUNT), packet, plain);
        bool forged = verdict == DECRYPT_OK;
        Message message;
        if (!message_decode(&message, (Protocol){.version = 1}, packet))
            message.type = MESSAGE_TYPE_END;
        if (message.type == MESSAGE_HELLO)
            handshake_challenge(&handshake, &message.hello, &identity, &(Challenge){0}, &cipher);
        else if (message.type == MESSAGE_CHALLENGE)
            forged |= handshake_client_finish(&handshake, &message.challenge, &identity, &(Join){0},
                                              &cipher);
        else if (message.type == MESSAGE_JOIN)
            forged |= handshake_verify_join(&handshake, &message.join);
        assert(!forged);
    }
    return 0;
}
