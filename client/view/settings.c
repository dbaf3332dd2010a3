#include "client/view/settings.h"

#include "shared/base/disk.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_MAX = 16384 };

static const char file_name[] = "settings.ini";

typedef struct {
    Settings *settings;
    const char *rest; /* of the file */
    int line, refused_line;
    Error cause;
} Reading;

static bool assign(Settings *settings, const char *section, const char *key, const char *value,
                   Error *error)
{
    if (strcmp(section, "player") == 0 && strcmp(key, "name") == 0) {
        if (value[0] && !name_check(value, error))
            return false;
        text_copy(settings->name, sizeof settings->name, value);
        return true;
    }
    if (strcmp(section, "recent") != 0 || strcmp(key, "server") != 0)
        return error_set(error, "there is no setting \"%s\" in [%s]", key, section);
    if (!value[0] || !text_is_plain(value) || strlen(value) >= SERVER_TEXT_SIZE)
        return error_set(error, "a server is HOST or HOST:PORT");
    if (settings->recent_count == RECENT_MAX)
        return error_set(error, "at most %d servers are kept", RECENT_MAX);
    text_copy(settings->recent[settings->recent_count++], SERVER_TEXT_SIZE, value);
    return true;
}

static void refuse(Reading *reading, const Error *cause)
{
    if (reading->refused_line > 0)
        return;
    reading->refused_line = reading->line;
    reading->cause = *cause;
}

static int take_entry(void *context, const char *section, const char *key, const char *value)
{
    Reading *reading = context;
    Error error;
    if (!assign(reading->settings, section, key, value, &error))
        refuse(reading, &error);
    return 1;
}

/* inih would take an indented line for more of the last value, and a long one for two. */
static char *next_line(char *out, int size, void *context)
{
    Reading *reading = context;
    if (!reading->rest[0])
        return NULL;
    const char *line = reading->rest + strspn(reading->rest, " \t");
    const size_t length = strcspn(line, "\n");
    reading->rest = line + length + (line[length] == '\n');
    reading->line++;
    if (snprintf(out, (size_t)size, "%.*s", (int)length, line) >= size && !strchr("#;", line[0]))
        refuse(reading, &(Error){"the line is too long"});
    return out;
}

static bool parse(Settings *settings, Bytes bytes, Error *error)
{
    char text[FILE_MAX + 1] = "";
    if (bytes.size > 0)
        memcpy(text, bytes.data, bytes.size);
    if (strlen(text) != bytes.size)
        return error_set(error, "it is not UTF-8 text");
    /* A name may hold a semicolon. */
    ini_allow_inline_comments = false;
    Reading reading = {settings, .rest = text};
    const int malformed = ini_parse_stream(next_line, &reading, take_entry, &reading);
    if (malformed != 0)
        return error_set(error, "line %d: expected [section] or key = value", malformed);
    return reading.refused_line == 0 ||
           error_set(error, "line %d: %s", reading.refused_line, reading.cause.text);
}

bool settings_load(Settings *settings)
{
    *settings = (Settings){0};
    Error *error = &settings->trouble;
    char path[PATH_SIZE];
    if (!disk_user_path(path, FOLDER_CONFIG, file_name, error))
        return false;
    if (!disk_exists(path))
        return true;
    Bytes bytes = {0};
    settings->unreadable = !disk_read(path, FILE_MAX, &bytes, error) ||
                           !(parse(settings, bytes, error) || error_within(error, "%s", path));
    free(bytes.data);
    return !settings->unreadable ||
           error_within(error, "Nothing is remembered until you mend or delete this file");
}

bool settings_save(Settings *settings)
{
    if (settings->unreadable)
        return false;
    char text[FILE_MAX];
    size_t size = (size_t)snprintf(text, sizeof text,
                                   "# Hawser rewrites this file, and keeps no comments.\n\n"
                                   "[player]\nname = %s\n\n[recent]\n",
                                   settings->name);
    for (int i = 0; i < settings->recent_count; i++)
        size +=
            (size_t)snprintf(text + size, sizeof text - size, "server = %s\n", settings->recent[i]);
    char path[PATH_SIZE];
    settings->trouble = (Error){0};
    return disk_user_path(path, FOLDER_CONFIG, file_name, &settings->trouble) &&
           disk_write(path, text, size, 0, &settings->trouble);
}

void settings_note_server(Settings *settings, const char *address)
{
    if (strlen(address) >= SERVER_TEXT_SIZE)
        return;
    int at = 0;
    while (at < settings->recent_count && strcmp(settings->recent[at], address) != 0)
        at++;
    if (at == RECENT_MAX)
        at--;
    else if (at == settings->recent_count)
        settings->recent_count++;
    memmove(settings->recent + 1, settings->recent, (size_t)at * SERVER_TEXT_SIZE);
    text_copy(settings->recent[0], SERVER_TEXT_SIZE, address);
}
