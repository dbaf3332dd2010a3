/* Stands in for the libraries under replay_load, which a cross compiler does not have. None of them
 * has a part in decoding or stepping. A fault in this BLAKE2b would fail the files' checksums. */
#include "shared/base/memory.h"
#include "shared/platform/file_system.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { BLOCK_SIZE = 128, ROUNDS = 12 };

/* RFC 7693. */
static const uint64_t initial[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                    0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                    0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
static const char *const schedule[10] = {"0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194",
                                         "7931dcbe265a40f8", "905724afe1bc683d", "2c6a0b834d75fe19",
                                         "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5",
                                         "a2847615fb9e3cd0"};

static uint64_t rotate(uint64_t word, int bits)
{
    return word >> bits | word << (64 - bits);
}

static void compress(uint64_t state[8], const uint64_t block[16], uint64_t counted, bool last)
{
    uint64_t work[16];
    for (int i = 0; i < 16; i++)
        work[i] = i < 8 ? state[i] : initial[i - 8];
    work[12] ^= counted;
    work[14] ^= last ? UINT64_MAX : 0;
    for (int round = 0; round < ROUNDS; round++) {
        /* Each mix has two halves; four go down the columns, and four along the diagonals. */
        for (int half = 0; half < 16; half++) {
            const int a = half / 2 % 4;
            const int slant = half / 8;
            const int b = 4 + (a + slant) % 4;
            const int c = 8 + (a + 2 * slant) % 4;
            const int d = 12 + (a + 3 * slant) % 4;
            const char digit = schedule[round % 10][half];
            work[a] += work[b] + block[digit <= '9' ? digit - '0' : digit - 'a' + 10];
            work[d] = rotate(work[d] ^ work[a], half % 2 ? 16 : 32);
            work[c] += work[d];
            work[b] = rotate(work[b] ^ work[c], half % 2 ? 63 : 24);
        }
    }
    for (int i = 0; i < 8; i++)
        state[i] ^= work[i] ^ work[i + 8];
}

int crypto_generichash_blake2b(uint8_t *out, size_t out_size, const uint8_t *in, size_t size,
                               const uint8_t *key, size_t key_size)
{
    assert(!key && key_size == 0);
    uint64_t state[8];
    for (int i = 0; i < 8; i++)
        state[i] = initial[i];
    state[0] ^= 0x01010000 ^ out_size;
    size_t used = 0;
    do {
        uint64_t block[16] = {0};
        for (size_t i = 0; i < BLOCK_SIZE && used < size; i++)
            block[i / 8] |= (uint64_t)in[used++] << 8 * (i % 8);
        compress(state, block, used, used == size);
    } while (used < size);
    for (size_t i = 0; i < out_size; i++)
        out[i] = (uint8_t)(state[i / 8] >> 8 * (i % 8));
    return 0;
}

int sodium_init(void)
{
    return 0;
}

char *sodium_bin2hex(char *hex, size_t hex_size, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        snprintf(hex + 2 * i, hex_size - 2 * i, "%02x", bytes[i]);
    return hex;
}

/* It refuses everything: reading a replay never parses a hash from text. */
int sodium_hex2bin(uint8_t *bytes, size_t size, const char *hex, size_t hex_size,
                   const char *ignore, size_t *used, const char **end)
{
    (void)hex;
    (void)hex_size;
    (void)ignore;
    (void)end;
    memset(bytes, 0, size);
    if (used)
        *used = 0;
    return -1;
}

/* It is asked only about text beyond ASCII, which is thus refused: the fixtures have none. */
utf8proc_ssize_t utf8proc_iterate(const uint8_t *text, utf8proc_ssize_t size,
                                  utf8proc_int32_t *point)
{
    (void)text;
    (void)size;
    *point = -1;
    return -1;
}

bool fs_read(const char *path, size_t max, Bytes *bytes, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(error, "%s: cannot open it", path);
    bytes->data = allocate(max, 1);
    bytes->size = fread(bytes->data, 1, max, file);
    fclose(file);
    return true;
}
