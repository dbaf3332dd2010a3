/* The part of libsodium that reading a replay calls: see libraries.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int sodium_init(void);
char *sodium_bin2hex(char *hex, size_t hex_size, const uint8_t *bytes, size_t size);
int sodium_hex2bin(uint8_t *bytes, size_t size, const char *hex, size_t hex_size,
                   const char *ignore, size_t *used, const char **end);
int crypto_generichash_blake2b(uint8_t *out, size_t out_size, const uint8_t *in, size_t size,
                               const uint8_t *key, size_t key_size);
