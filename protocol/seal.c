#include "protocol/seal.h"

#include <sodium.h>

enum { COUNTER_BYTES = 2, WINDOW_SIZE = 64 };

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(Channel channel, uint64_t counter)
{
    Nonce nonce = {{(uint8_t)channel}};
    for (int i = 0; i < 8; i++)
        nonce.bytes[4 + i] = (uint8_t)(counter >> 8 * i);
    return nonce;
}

size_t seal_close(Seal *seal, Channel channel, Blob message, uint8_t *out)
{
    const uint64_t counter = seal->sent[channel]++;
    const Nonce nonce = nonce_for(channel, counter);
    out[0] = (uint8_t)counter;
    out[1] = (uint8_t)(counter >> 8);
    crypto_aead_chacha20poly1305_ietf_encrypt(out + COUNTER_BYTES, NULL, message.bytes,
                                              message.size, NULL, 0, NULL, nonce.bytes,
                                              seal->send_key);
    return message.size + SEAL_OVERHEAD;
}

static SealVerdict admit_in_order(uint64_t *expected, int ahead)
{
    if (ahead != 0)
        return ahead < 0 ? SEAL_REPLAYED : SEAL_SKIPPED;
    ++*expected;
    return SEAL_OPENED;
}

static SealVerdict admit_once(Seal *seal, int ahead)
{
    if (ahead >= 0) {
        seal->window = (ahead + 1 < WINDOW_SIZE ? seal->window << (ahead + 1) : 0) | 1;
        seal->expected[CHANNEL_LIVE] += (uint64_t)ahead + 1;
        return SEAL_OPENED;
    }
    const int age = -1 - ahead;
    if (age >= WINDOW_SIZE || (seal->window >> age & 1))
        return SEAL_REPLAYED;
    seal->window |= UINT64_C(1) << age;
    return SEAL_OPENED;
}

SealVerdict seal_open(Seal *seal, Channel channel, Blob packet, uint8_t *out)
{
    if (packet.size < SEAL_OVERHEAD)
        return SEAL_FORGED;
    /* Of the counters with these low bits, the one nearest to that expected. */
    const uint16_t low = (uint16_t)(packet.bytes[0] | packet.bytes[1] << 8);
    const int ahead = (int16_t)(uint16_t)(low - seal->expected[channel]);
    const Nonce nonce = nonce_for(channel, seal->expected[channel] + (uint64_t)(int64_t)ahead);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, packet.bytes + COUNTER_BYTES,
                                                  packet.size - COUNTER_BYTES, NULL, 0, nonce.bytes,
                                                  seal->receive_key) != 0)
        return SEAL_FORGED;
    return channel == CHANNEL_LIVE ? admit_once(seal, ahead)
                                   : admit_in_order(&seal->expected[channel], ahead);
}
