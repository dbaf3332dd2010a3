/* Encrypts and authenticates the messages of one connection (ChaCha20-Poly1305). A packet is the
 * low 16 bits of its channel's counter, the ciphertext, and the tag. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/limits.h"

enum { CIPHER_KEY_SIZE = 32, CIPHER_OVERHEAD = 2 + 16 };
_Static_assert((int)CIPHER_OVERHEAD <= (int)CIPHER_RESERVE,
               "an encrypted message must fit one datagram");

/* Set the keys, and leave the rest zero. */
typedef struct {
    uint8_t send_key[CIPHER_KEY_SIZE], receive_key[CIPHER_KEY_SIZE];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* one more than the highest counter accepted */
    /* The live channel's replay window: bit n is set once counter `expected - 1 - n` has come. */
    uint64_t window;
} PacketCipher;

typedef enum {
    DECRYPT_OK,
    DECRYPT_FORGED, /* altered, not encrypted, or encrypted with another key */
    DECRYPT_REPLAYED,
    DECRYPT_SKIPPED, /* genuine, but a reliable message before it never arrived */
} DecryptResult;

/* `out` has room for CIPHER_OVERHEAD more than the message. Returns the size. */
size_t packet_encrypt(PacketCipher *cipher, Channel channel, ByteSpan message, uint8_t *out);
/* With DECRYPT_OK, `out` gets the message, which is CIPHER_OVERHEAD shorter than the packet. */
DecryptResult packet_decrypt(PacketCipher *cipher, Channel channel, ByteSpan packet, uint8_t *out);
