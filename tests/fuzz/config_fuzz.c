/* Any bytes, as a server's configuration, an entry list or a password file, are read or give an
 * error. */
#include "server/config/config_file.h"
#include "server/config/entry_list.h"
#include "shared/platform/file_system.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

/* The files that a configuration names are read, so they must lie in the target's own folder. */
static bool may_name_a_path(const uint8_t *data, size_t size)
{
    char *letters = allocate(size + 1, 1);
    for (size_t i = 0, count = 0; i < size; i++)
        if (isalpha(data[i]))
            letters[count++] = (char)tolower(data[i]);
    const bool names_a_file = strstr(letters, "passwordfile") || strstr(letters, "entrylist");
    free(letters);
    return names_a_file && memchr(data, '/', size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char path[] = "config-fuzz/server.ini";
    static ServerSettings settings;
    if (may_name_a_path(data, size))
        return 0;
    Error error = {0};
    const bool written = fs_write(path, data, size, 0, &error);
    assert(written);

    settings = server_settings_default();
    const bool configured = config_file_read(path, &settings, &error);
    assert(configured || error.text[0]);
    error = (Error){0};
    const bool listed =
        entry_list_load(&settings, &(TournamentSettings){.entry_list_file = path}, &error);
    assert(listed || error.text[0]);
    password_load(&(Password){0}, path, &error);
    server_settings_clear(&settings);
    return 0;
}
