/* Encrypts and authenticates the messages of one connection (ChaCha20-Poly1305). A packet is the
 * low 16 bits of its channel's counter, the ciphertext, and the tag. */
#pragma once

#include "protocol/bits.h"
#include "protocol/limits.h"

enum { SEAL_KEY_SIZE = 32, SEAL_OVERHEAD = 2 + 16 };
_Static_assert((int)SEAL_OVERHEAD <= (int)SEAL_RESERVE, "a sealed message must fit one datagram");

/* Set the keys, and leave the rest zero. */
typedef struct {
    uint8_t send_key[SEAL_KEY_SIZE], receive_key[SEAL_KEY_SIZE];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* one more than the highest counter accepted */
    uint64_t window;                  /* on the live channel: bit n is `expected - 1 - n` */
} Seal;

typedef enum {
    SEAL_OPENED,
    SEAL_FORGED, /* altered, unsealed, or sealed for somebody else */
    SEAL_REPLAYED,
    SEAL_SKIPPED, /* genuine, but a reliable message before it never arrived */
} SealVerdict;

/* `out` has room for SEAL_OVERHEAD more than the message. Returns the size. */
size_t seal_close(Seal *seal, Channel channel, Blob message, uint8_t *out);
/* If it opens, `out` gets the message, which is SEAL_OVERHEAD shorter than the packet. */
SealVerdict seal_open(Seal *seal, Channel channel, Blob packet, uint8_t *out);
