#include "shared/crypto/password.h"

#include "shared/base/text.h"
#include "shared/platform/text_file.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The costs are part of the protocol. A phone's browser must be able to pay them on one thread. */
enum { STRETCH_PASSES = 2, STRETCH_BYTES = 19 << 20 };

/* Finds U+00A0 and U+0300 to U+036F. They look like what a keyboard types, but are other bytes. */
static bool has_lookalikes(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if ((at[0] == 0xc2 && at[1] == 0xa0) || at[0] == 0xcc || (at[0] == 0xcd && at[1] < 0xb0))
            return true;
    return false;
}

bool password_parse(Password *password, const char *text, Error *error)
{
    static const char blank[] = " \t\r\n";
    text += strspn(text, blank);
    size_t size = strlen(text);
    while (size > 0 && strchr(blank, text[size - 1]))
        size--;
    if (size == 0)
        return error_set(error, "the password is empty");
    if (size > PASSWORD_BYTES_MAX)
        return error_set(error, "the password is longer than %d bytes", PASSWORD_BYTES_MAX);
    char word[PASSWORD_BYTES_MAX + 1];
    snprintf(word, sizeof word, "%.*s", (int)size, text);
    if (!text_is_plain(word))
        return error_set(error,
                         "the password must be one line of UTF-8, without invisible characters");
    if (has_lookalikes(word))
        return error_set(error, "the password holds a no-break space, or an accent that is stored "
                                "apart from its letter: type it again instead of pasting it");
    *password = (Password){.set = true};
    crypto_generichash(password->digest, sizeof password->digest, (const uint8_t *)word, size, NULL,
                       0);
    return true;
}

bool password_load(Password *password, const char *path, Error *error)
{
    TextFile file;
    const bool loaded =
        text_file_read(path, 1, &file, error) && password_parse(password, file.text, error);
    free(file.text);
    return loaded || error_within(error, "%s", path);
}

bool password_stretch(Password *password, PublicKey server, Error *error)
{
    if (!password->set || (password->stretched && key_equal(password->server, server)))
        return true;
    uint8_t salt[crypto_pwhash_SALTBYTES];
    crypto_generichash(salt, sizeof salt, server.bytes, sizeof server.bytes, NULL, 0);
    password->server = server;
    password->stretched =
        crypto_pwhash(password->key, sizeof password->key, (const char *)password->digest,
                      sizeof password->digest, salt, STRETCH_PASSES, STRETCH_BYTES,
                      crypto_pwhash_ALG_ARGON2ID13) == 0;
    return password->stretched ||
           error_set(error, "there is too little memory to hash the password");
}
