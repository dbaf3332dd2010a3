#include "client/net/known_servers.h"

#include "shared/base/disk.h"
#include "shared/base/text.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { DIGEST_SIZE = 10 };

/* A file for each, named by a hash so that what was typed never becomes a path. */
static bool path_for(char path[PATH_SIZE], const char *address, uint16_t port, Error *error)
{
    char server[300];
    text_format(server, sizeof server, "%.*s:%u", (int)strcspn(address, ":"), address, port);
    for (char *at = server; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    uint8_t digest[crypto_generichash_BYTES];
    char name[2 * DIGEST_SIZE + 1];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)server, strlen(server), NULL, 0);
    sodium_bin2hex(name, sizeof name, digest, DIGEST_SIZE);
    return disk_user_path(path, FOLDER_DATA, "servers", error) &&
           disk_join(path, path, name, error);
}

KeyStanding known_servers_check(const char *address, uint16_t port, PublicKey key, Error *warning)
{
    char path[PATH_SIZE];
    char text[KEY_TEXT_SIZE];
    key_text(text, key);
    Bytes bytes;
    if (!path_for(path, address, port, warning) ||
        (!disk_exists(path) && !disk_write(path, text, strlen(text), WRITE_IF_NEW, warning)) ||
        !disk_read(path, 4096, &bytes, warning)) {
        error_within(warning, "this server's key cannot be remembered");
        return KEY_UNCHECKED;
    }
    PublicKey known;
    const bool same = key_parse(&known, (const char *)bytes.data) && key_equal(known, key);
    free(bytes.data);
    if (same)
        return KEY_KNOWN;
    error_set(warning,
              "the key of %s has changed: it was set up anew, or another server is "
              "posing as it. To trust the new key, delete %s",
              address, path);
    return KEY_CHANGED;
}
