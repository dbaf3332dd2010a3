#include "shared/crypto/identity.h"

#include "shared/base/text.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof((Identity){0}).secret == crypto_sign_SECRETKEYBYTES, "an Ed25519 secret key");

enum { IMPORT_SIZE_MAX = 4096, OLD_FILE_SIZE_MAX = 1 << 20, COPY_NAME_BYTES = 8 };

static const char user_file[] = "player.key";

static Identity from_seed(const uint8_t seed[KEY_SIZE])
{
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

static bool from_hex(uint8_t out[KEY_SIZE], const char *text, size_t length)
{
    size_t size = 0;
    return sodium_hex2bin(out, KEY_SIZE, text, length, " \t\r\n", &size, NULL) == 0 &&
           size == KEY_SIZE;
}

/* A key file is one line: the seed in hexadecimal. No NUL follows it. */
static void format_file(char text[KEY_TEXT_SIZE], const uint8_t seed[KEY_SIZE])
{
    sodium_bin2hex(text, KEY_TEXT_SIZE, seed, KEY_SIZE);
    text[KEY_TEXT_SIZE - 1] = '\n';
}

static bool write_file(const char *path, const uint8_t seed[KEY_SIZE], unsigned flags, Error *error)
{
    char text[KEY_TEXT_SIZE];
    format_file(text, seed);
    return fs_write(path, text, sizeof text, WRITE_DURABLY | WRITE_PRIVATELY | flags, error);
}

/* If two programs race, the first one's key is kept. */
static bool make_file(const char *path, Error *error)
{
    uint8_t seed[KEY_SIZE];
    randombytes_buf(seed, sizeof seed);
    return write_file(path, seed, WRITE_IF_NEW, error);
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
    const bool valid = from_hex(seed, file.text, file.size);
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
    return fs_user_path(path, FOLDER_DATA, user_file, error) &&
           identity_open(identity, path, error);
}

bool identity_export(Bytes *file, Error *error)
{
    Identity identity;
    if (!identity_of_user(&identity, error))
        return false;
    uint8_t seed[KEY_SIZE];
    crypto_sign_ed25519_sk_to_seed(seed, identity.secret);
    *file = (Bytes){allocate(KEY_TEXT_SIZE, 1), KEY_TEXT_SIZE};
    format_file((char *)file->data, seed);
    return true;
}

static bool parse_file(uint8_t seed[KEY_SIZE], const char *text, size_t size, Error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    if (size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0) {
        text += strlen(mark);
        size -= strlen(mark);
    }
    if (size > 0 && memchr(text, '\0', size))
        return error_set_code(error, ERROR_INVALID,
                              "it is UTF-16, or not text at all: save the key as UTF-8");
    if (size > IMPORT_SIZE_MAX || !from_hex(seed, text, size))
        return error_set_code(error, ERROR_INVALID,
                              "it is not a key: a player.key file holds 64 of the characters "
                              "0-9 and a-f, and nothing else");
    return true;
}

/* The copy is named by its contents, so that no two keys share a name. A damaged file is kept too.
 */
static bool keep_copy(const char *path, Error *error)
{
    Bytes old;
    if (!fs_read(path, OLD_FILE_SIZE_MAX, &old, error))
        return false;
    uint8_t hash[crypto_generichash_BYTES];
    char digits[2 * COPY_NAME_BYTES + 1];
    char name[sizeof user_file + sizeof digits + 8];
    char copy[PATH_SIZE];
    crypto_generichash(hash, sizeof hash, old.data, old.size, NULL, 0);
    text_format(name, sizeof name, "player-old-%s.key",
                sodium_bin2hex(digits, sizeof digits, hash, COPY_NAME_BYTES));
    const bool kept = fs_user_path(copy, FOLDER_DATA, name, error) &&
                      fs_write(copy, old.data, old.size, WRITE_DURABLY | WRITE_PRIVATELY, error);
    free(old.data);
    return kept;
}

bool identity_import(const char *text, size_t size, Error *error)
{
    if (sodium_init() < 0)
        return error_set(error, "libsodium could not start");
    uint8_t seed[KEY_SIZE];
    char path[PATH_SIZE];
    if (!parse_file(seed, text, size, error) || !fs_user_path(path, FOLDER_DATA, user_file, error))
        return false;
    if (fs_exists(path)) {
        Identity present = {0};
        const bool valid = identity_open(&present, path, &(Error){0});
        if (valid && key_equal(present.key, from_seed(seed).key))
            return true;
        /* A public key looks just like a key file, and is the one that gets shown. */
        if (valid && memcmp(present.key.bytes, seed, KEY_SIZE) == 0)
            return error_set_code(error, ERROR_INVALID,
                                  "it is your public key: import an exported player.key");
        if (!keep_copy(path, error))
            return error_within(error, "your present key could not be kept, so it stays");
    }
    return write_file(path, seed, 0, error);
}

bool identity_export_file(const char *path, Error *error)
{
    if (fs_exists(path))
        return error_set(error, "%s is there already: name a new file for the key", path);
    Bytes file;
    if (!identity_export(&file, error))
        return false;
    const bool written =
        fs_write(path, file.data, file.size,
                 WRITE_DURABLY | WRITE_PRIVATELY | WRITE_IF_NEW | WRITE_AS_OUTPUT, error);
    free(file.data);
    return written;
}

bool identity_import_file(const char *path, Error *error)
{
    TextFile file;
    const bool imported =
        text_file_read(path, 1, &file, error) && identity_import(file.text, file.size, error);
    free(file.text);
    return imported || error_within(error, "%s", path);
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
    return from_hex(key->bytes, text, strlen(text));
}
