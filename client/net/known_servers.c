#include "client/net/known_servers.h"

#include "protocol/transport/websocket_url.h"
#include "shared/base/text.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <ctype.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DIGEST_SIZE = 10, HOST_SIZE = 256 };

/* The spellings of one server, in the order in which their files decide. */
enum { AS_TYPED, AS_NAME, AS_ROOTED_NAME, AS_NUMBERS, SPELLING_COUNT };

typedef struct {
    char paths[SPELLING_COUNT][PATH_SIZE]; /* some may be the same */
} Pins;

/* A file for each, named by a hash so that what was typed never becomes a path. */
static bool path_of_pin(char path[PATH_SIZE], const char *server, Error *error)
{
    uint8_t digest[crypto_generichash_BYTES];
    char name[2 * DIGEST_SIZE + 1];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)server, strlen(server), NULL, 0);
    sodium_bin2hex(name, sizeof name, digest, DIGEST_SIZE);
    return fs_user_path(path, FOLDER_DATA, "servers", error) && fs_join(path, path, name, error);
}

static bool path_for(char path[PATH_SIZE], const char *address, uint16_t port, Error *error)
{
    char server[300];
    text_format(server, sizeof server, "%.*s:%u", (int)strcspn(address, ":"), address, port);
    for (char *at = server; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return path_of_pin(path, server, error);
}

/* One proxy may lead to many servers, by name or by path. So a URL has one pin, and the address
 * that it resolved to has none. */
static bool find_url_pins(Pins *pins, const char *typed, Error *error)
{
    WebSocketUrl url;
    if (!websocket_url_parse(typed, &url, error))
        return false;
    int length = (int)strlen(url.host);
    length -= url.host[length - 1] == '.';
    char server[HOST_NAME_SIZE + URL_PATH_SIZE + 16];
    text_format(server, sizeof server, "ws://[%.*s]:%u%s", length, url.host, url.port, url.path);
    for (int i = 0; i < SPELLING_COUNT; i++)
        if (!path_of_pin(pins->paths[i], server, error))
            return false;
    return true;
}

static bool find_pins(Pins *pins, const char *typed, Address server, Error *error)
{
    if (address_is_url(typed))
        return find_url_pins(pins, typed, error);
    int length = (int)strcspn(typed, ":");
    length -= length > 0 && typed[length - 1] == '.';
    char name[HOST_SIZE];
    char rooted[HOST_SIZE + 1];
    char numbers[ADDRESS_TEXT_SIZE];
    text_format(name, sizeof name, "%.*s", length, typed);
    text_format(rooted, sizeof rooted, "%s.", name);
    const char *const spellings[SPELLING_COUNT] = {typed, name, rooted,
                                                   address_text(numbers, server)};
    for (int i = 0; i < SPELLING_COUNT; i++)
        if (!path_for(pins->paths[i], spellings[i], server.port, error))
            return false;
    return true;
}

static bool pin_if_new(const char *path, PublicKey key, Error *error)
{
    char text[KEY_TEXT_SIZE];
    key_text(text, key);
    return fs_exists(path) ||
           fs_write(path, text, strlen(text), WRITE_IF_NEW | WRITE_DURABLY, error);
}

static bool read_pin(const char *path, PublicKey *key, Error *error)
{
    TextFile file;
    const bool read = text_file_read(path, 1, &file, error) &&
                      (key_parse(key, file.text) || error_set(error, "it does not hold a key"));
    free(file.text);
    return read;
}

/* A damaged pin matches no key. */
static KeyStatus compare(const char *path, PublicKey key, Error *error)
{
    PublicKey known;
    if (access(path, R_OK) != 0) {
        error_set(error, "cannot read %s: %s", path, strerror(errno));
        return KEY_UNCHECKED;
    }
    return read_pin(path, &known, error) && key_equal(known, key) ? KEY_KNOWN : KEY_CHANGED;
}

static KeyStatus check_pins(const Pins *pins, PublicKey key, Error *error)
{
    for (int i = 0; i < SPELLING_COUNT; i++)
        if (fs_exists(pins->paths[i]))
            return compare(pins->paths[i], key, error);
    const char *path = pins->paths[AS_NAME];
    return pin_if_new(path, key, error) ? compare(path, key, error) : KEY_UNCHECKED;
}

/* It names every file that holds another key, so that following it once is enough. */
static void warn_of_change(const Pins *pins, const char *typed, PublicKey key, Error *warning)
{
    for (int i = 0; i < SPELLING_COUNT; i++) {
        if (fs_exists(pins->paths[i]) && !read_pin(pins->paths[i], &(PublicKey){0}, warning)) {
            error_within(warning, "the key of %s cannot be checked until you mend or delete %s",
                         typed, pins->paths[i]);
            return;
        }
    }
    char files[sizeof warning->text] = "";
    for (int i = 0; i < SPELLING_COUNT; i++)
        if (!strstr(files, pins->paths[i]) && compare(pins->paths[i], key, warning) == KEY_CHANGED)
            text_append(files, sizeof files, " and ", pins->paths[i]);
    error_set(warning,
              "the key of %s has changed: it was set up anew, or another server is "
              "posing as it. To trust the new key, delete %s",
              typed, files);
}

KeyStatus known_servers_check(const char *typed, Address server, PublicKey key, Error *warning)
{
    Pins pins;
    const KeyStatus status =
        find_pins(&pins, typed, server, warning) ? check_pins(&pins, key, warning) : KEY_UNCHECKED;
    if (status == KEY_UNCHECKED) {
        error_within(warning, "this server's key cannot be remembered");
    } else if (status == KEY_CHANGED) {
        warn_of_change(&pins, typed, key, warning);
    } else {
        Error unused; /* the key is already pinned under one spelling */
        pin_if_new(pins.paths[AS_NAME], key, &unused);
        pin_if_new(pins.paths[AS_NUMBERS], key, &unused);
    }
    return status;
}

/* The note is an empty file beside the pins, since older releases refuse a pin that holds more than
 * a key. It is named by the key, so it holds under every spelling of the address. */
bool known_servers_check_protocol(PublicKey key, uint16_t version, Error *error)
{
    char text[KEY_TEXT_SIZE];
    char name[KEY_TEXT_SIZE + 32];
    char path[PATH_SIZE];
    Error unused; /* a note that cannot be kept protects nothing, but stops nobody playing */
    text_format(name, sizeof name, "servers/%s.protocol2", key_text(text, key));
    if (!fs_user_path(path, FOLDER_DATA, name, &unused))
        return true;
    if (version >= 2 && !fs_exists(path))
        fs_write(path, "", 0, WRITE_IF_NEW | WRITE_DURABLY, &unused);
    return version >= 2 || !fs_exists(path) ||
           error_set(error,
                     "it has spoken protocol 2 before, and now offers only 1, which protects a "
                     "password less. If its host went back to an older release, delete %s",
                     path);
}
