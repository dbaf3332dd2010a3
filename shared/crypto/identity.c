#include "shared/crypto/identity.h"

#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof((Identity){0}).secret == crypto_sign_SECRETKEYBYTES, "an Ed25519 secret key");

static Identity from_seed(const uint8_t seed[KEY_SIZE])
{
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

static bool from_hex(uint8_t out[KEY_SIZE], const char *text)
{
    size_t size = 0;
    return sodium_hex2bin(out, KEY_SIZE, text, strlen(text), " \t\r\n", &size, NULL) == 0 &&
           size == KEY_SIZE;
}

/* The file is one line: the seed in hexadecimal. If two programs race, the first one's key is kept.
 */
static bool make_file(const char *path, Error *error)
{
    uint8_t seed[KEY_SIZE];
    char text[KEY_TEXT_SIZE];
    randombytes_buf(seed, sizeof seed);
    sodium_bin2hex(text, sizeof text, seed, sizeof seed);
    text[sizeof text - 1] = '\n';
    return fs_write(path, text, sizeof text, WRITE_DURABLY | WRITE_PRIVATELY | WRITE_IF_NEW, error);
}

bool identity_open(Identity *identity, const char *path, Error *error)
{
    if (sodium_init() < 0)
        return error_set(error, "libsodium could not start");
    if (!fs_exists(path) && !make_file(path, error))
        return false;
    TextFile file;
    if (!text_file_read(path, 1, &file, error))
        return error_within(error, "%s", path);
    uint8_t seed[KEY_SIZE];
    const bool valid = from_hex(seed, file.text);
    free(file.text);
    if (!valid)
        return error_set(
            error,
            "%s: it is not a key: restore it from a backup, or move it away to get a new one",
            path);
    *identity = from_seed(seed);
    return true;
}

bool identity_of_user(Identity *identity, Error *error)
{
    char path[PATH_SIZE];
    return fs_user_path(path, FOLDER_DATA, "player.key", error) &&
           identity_open(identity, path, error);
}

Identity identity_derive(const Identity *parent, const char *label)
{
    uint8_t seed[KEY_SIZE];
    crypto_generichash(seed, sizeof seed, (const uint8_t *)label, strlen(label), parent->secret,
                       sizeof parent->secret);
    return from_seed(seed);
}

bool key_equal(PublicKey a, PublicKey b)
{
    return memcmp(a.bytes, b.bytes, KEY_SIZE) == 0;
}

static PublicKey root_of(PlayerKeys keys)
{
    return key_equal(keys.parent, (PublicKey){0}) ? keys.key : keys.parent;
}

bool player_keys_related(PlayerKeys a, PlayerKeys b)
{
    return key_equal(a.key, b.key) || key_equal(root_of(a), root_of(b));
}

const char *key_text(char out[KEY_TEXT_SIZE], PublicKey key)
{
    return sodium_bin2hex(out, KEY_TEXT_SIZE, key.bytes, KEY_SIZE);
}

bool key_parse(PublicKey *key, const char *text)
{
    return from_hex(key->bytes, text);
}
