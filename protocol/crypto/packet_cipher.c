#include "protocol/crypto/packet_cipher.h"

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

size_t packet_encrypt(PacketCipher *cipher, Channel channel, ByteSpan message, uint8_t *out)
{
    const uint64_t counter = cipher->sent[channel]++;
    const Nonce nonce = nonce_for(channel, counter);
    out[0] = (uint8_t)counter;
    out[1] = (uint8_t)(counter >> 8);
    crypto_aead_chacha20poly1305_ietf_encrypt(out + COUNTER_BYTES, NULL, message.bytes,
                                              message.size, NULL, 0, NULL, nonce.bytes,
                                              cipher->send_key);
    return message.size + CIPHER_OVERHEAD;
}

static DecryptResult admit_in_order(uint64_t *expected, int ahead)
{
    if (ahead != 0)
        return ahead < 0 ? DECRYPT_REPLAYED : DECRYPT_SKIPPED;
    ++*expected;
    return DECRYPT_OK;
}

static DecryptResult admit_once(PacketCipher *cipher, int ahead)
{
    if (ahead >= 0) {
        cipher->window = (ahead + 1 < WINDOW_SIZE ? cipher->window << (ahead + 1) : 0) | 1;
        cipher->expected[CHANNEL_LIVE] += (uint64_t)ahead + 1;
        return DECRYPT_OK;
    }
    const int age = -1 - ahead;
    if (age >= WINDOW_SIZE || (cipher->window >> age & 1))
        return DECRYPT_REPLAYED;
    cipher->window |= UINT64_C(1) << age;
    return DECRYPT_OK;
}

DecryptResult packet_decrypt(PacketCipher *cipher, Channel channel, ByteSpan packet, uint8_t *out)
{
    if (packet.size < CIPHER_OVERHEAD)
        return DECRYPT_FORGED;
    /* The counter is the value with these low bits that is nearest to the expected one. */
    const uint16_t low = (uint16_t)(packet.bytes[0] | packet.bytes[1] << 8);
    const int ahead = (int16_t)(uint16_t)(low - cipher->expected[channel]);
    const Nonce nonce = nonce_for(channel, cipher->expected[channel] + (uint64_t)(int64_t)ahead);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, packet.bytes + COUNTER_BYTES,
                                                  packet.size - COUNTER_BYTES, NULL, 0, nonce.bytes,
                                                  cipher->receive_key) != 0)
        return DECRYPT_FORGED;
    return channel == CHANNEL_LIVE ? admit_once(cipher, ahead)
                                   : admit_in_order(&cipher->expected[channel], ahead);
}
