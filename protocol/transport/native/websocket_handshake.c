#include "protocol/transport/native/websocket_handshake.h"

#include <nettle/sha1.h>
#include <sodium.h>
#include <string.h>

enum { NONCE_SIZE = 16 };

void websocket_key_generate(char key[WEBSOCKET_KEY_SIZE])
{
    uint8_t nonce[NONCE_SIZE];
    randombytes_buf(nonce, sizeof nonce);
    sodium_bin2base64(key, WEBSOCKET_KEY_SIZE, nonce, sizeof nonce, sodium_base64_VARIANT_ORIGINAL);
}

bool websocket_key_accept(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE])
{
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    uint8_t nonce[NONCE_SIZE];
    size_t size = 0;
    if (sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0 ||
        size != sizeof nonce)
        return false;
    struct sha1_ctx sha1;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&sha1);
    sha1_update(&sha1, strlen(key), (const uint8_t *)key);
    sha1_update(&sha1, strlen(guid), (const uint8_t *)guid);
    sha1_digest(&sha1, sizeof digest, digest);
    sodium_bin2base64(accept, WEBSOCKET_ACCEPT_SIZE, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}
