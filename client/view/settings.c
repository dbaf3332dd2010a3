#include "client/view/settings.h"

#include "shared/base/disk.h"
#include "shared/base/memory.h"

#include <SDL_stdinc.h>
#include <ini.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_MAX = 65536 };

static const char file_name[] = "settings.ini";

typedef enum { TYPE_NAME, TYPE_SWITCH, TYPE_NUMBER, TYPE_SERVERS } Type;

typedef struct {
    const char *section, *key;
    Type type;
    size_t offset;
    int min, max;
} Known;

#define AT(member) .offset = offsetof(Settings, member)

static const Known known[] = {
    {"player", "name", TYPE_NAME, AT(name)},
    {"player", "welcomed", TYPE_SWITCH, AT(welcomed)},
    {"sound", "volume", TYPE_NUMBER, AT(volume), 0, VOLUME_MAX},
    {"display", "fullscreen", TYPE_SWITCH, AT(fullscreen)},
    {"display", "width", TYPE_NUMBER, AT(window_width), WINDOW_SIDE_MIN, WINDOW_SIDE_MAX},
    {"display", "height", TYPE_NUMBER, AT(window_height), WINDOW_SIDE_MIN, WINDOW_SIDE_MAX},
    {"display", "reduced_motion", TYPE_SWITCH, AT(reduced_motion)},
    {"recent", "server", TYPE_SERVERS, AT(recent)},
};

typedef struct {
    Settings *settings;
    const char *rest; /* of the file */
    int line, refused_line;
    Error cause;
} Reading;

static bool same(const char *a, const char *b)
{
    return SDL_strcasecmp(a, b) == 0;
}

static bool read_switch(bool *on, const char *value, Error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (same(value, words[i])) {
            *on = i % 2;
            return true;
        }
    }
    return error_set(error, "\"%s\" is not yes or no", value);
}

static bool read_number(int *out, const Known *setting, const char *value, Error *error)
{
    double number;
    if (!text_to_number(value, &number) || number < setting->min || number > setting->max ||
        number != (int)number)
        return error_set(error, "\"%s\" is not a whole number from %d to %d", value, setting->min,
                         setting->max);
    *out = (int)number;
    return true;
}

static bool read_server(Settings *settings, const char *value, Error *error)
{
    if (!value[0] || !text_is_plain(value) || strlen(value) >= SERVER_TEXT_SIZE)
        return error_set(error, "it must be HOST or HOST:PORT");
    if (settings->recent_count == RECENT_MAX)
        return error_set(error, "at most %d are kept", RECENT_MAX);
    text_copy(settings->recent[settings->recent_count++], SERVER_TEXT_SIZE, value);
    return true;
}

static bool read_known(Settings *settings, const Known *setting, const char *value, Error *error)
{
    void *member = (char *)settings + setting->offset;
    if (setting->type == TYPE_SWITCH)
        return read_switch(member, value, error);
    if (setting->type == TYPE_NUMBER)
        return read_number(member, setting, value, error);
    if (setting->type == TYPE_SERVERS)
        return read_server(settings, value, error);
    if (value[0] && !name_check(value, error))
        return false;
    text_copy(member, NAME_SIZE, value);
    return true;
}

static bool add_entry(Settings *settings, const char *section, const char *key, const char *value)
{
    SettingsEntry *entry = &settings->entries[settings->entry_count];
    if (settings->entry_count == ENTRIES_MAX || strlen(section) >= sizeof entry->section ||
        strlen(key) >= sizeof entry->key || strlen(value) >= sizeof entry->value)
        return false;
    SDL_strlcpy(entry->section, section, sizeof entry->section);
    SDL_strlcpy(entry->key, key, sizeof entry->key);
    SDL_strlcpy(entry->value, value, sizeof entry->value);
    settings->entry_count++;
    return true;
}

static bool assign(Settings *settings, const char *section, const char *key, const char *value,
                   Error *error)
{
    if (!section[0])
        return error_set(error, "\"%s\" needs a [section] above it", key);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (same(known[i].section, section) && same(known[i].key, key))
            return read_known(settings, &known[i], value, error) || error_within(error, "%s", key);
    return add_entry(settings, section, key, value) ||
           error_set(error, "there are too many settings, or this one is too long");
}

static void refuse(Reading *reading, const Error *cause)
{
    if (reading->refused_line > 0)
        return;
    reading->refused_line = reading->line;
    reading->cause = *cause;
}

/* What is between quotes, if it begins with one, and otherwise what is before any comment. */
static void unwrap(char *out, size_t size, const char *value)
{
    static const char no_break[] = "\u00a0";
    while (*value == ' ' || strncmp(value, no_break, 2) == 0)
        value += *value == ' ' ? 1 : 2;
    const char *end = strrchr(value, '"');
    if (*value == '"' && end > value) {
        value++;
    } else {
        for (end = value; *end && !(strchr(" \t", *end) && end[1] && strchr("#;", end[1]));)
            end++;
        while (end > value && strchr(" \t", end[-1]))
            end--;
        if (end - value >= 2 && strncmp(end - 2, no_break, 2) == 0)
            end -= 2;
    }
    snprintf(out, size, "%.*s", (int)(end - value), value);
}

static int take_entry(void *context, const char *section, const char *key, const char *value)
{
    Reading *reading = context;
    Error error;
    char bare[INI_MAX_LINE];
    unwrap(bare, sizeof bare, value);
    if (!assign(reading->settings, section, key, bare, &error))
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
    const size_t length = strcspn(line, "\r\n");
    reading->rest = line + length + (line[length] == '\r');
    reading->rest += reading->rest[0] == '\n';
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
    /* A quoted name may hold a semicolon. */
    ini_allow_inline_comments = false;
    Reading reading = {settings, .rest = text};
    const int malformed = ini_parse_stream(next_line, &reading, take_entry, &reading);
    if (malformed != 0)
        return error_set(error, "line %d: expected [section] or key = value", malformed);
    return reading.refused_line == 0 ||
           error_set(error, "line %d: %s", reading.refused_line, reading.cause.text);
}

Settings settings_default(void)
{
    return (Settings){.volume = 70, .window_width = 1280, .window_height = 720};
}

bool settings_load(Settings *settings)
{
    *settings = settings_default();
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

/* The limits on what Settings holds keep it within FILE_MAX. */
typedef struct {
    char text[FILE_MAX];
    size_t size;
    const char *section; /* of the last line */
} Writing;

static void write_line(Writing *out, const char *section, const char *key, const char *value)
{
    if (!same(section, out->section))
        out->size +=
            (size_t)snprintf(out->text + out->size, FILE_MAX - out->size, "\n[%s]\n", section);
    out->section = section;
    char bare[INI_MAX_LINE];
    unwrap(bare, sizeof bare, value);
    const char *quote = strcmp(bare, value) == 0 ? "" : "\"";
    out->size += (size_t)snprintf(out->text + out->size, FILE_MAX - out->size, "%s = %s%s%s\n", key,
                                  quote, value, quote);
}

static void write_known(Writing *out, const Settings *settings, const Known *setting)
{
    const void *member = (const char *)settings + setting->offset;
    const char *section = setting->section;
    char digits[16];
    if (setting->type == TYPE_NAME)
        write_line(out, section, setting->key, member);
    else if (setting->type == TYPE_SWITCH)
        write_line(out, section, setting->key, *(const bool *)member ? "yes" : "no");
    else if (setting->type == TYPE_NUMBER)
        write_line(
            out, section, setting->key,
            SDL_itoa(SDL_clamp(*(const int *)member, setting->min, setting->max), digits, 10));
    else
        for (int i = 0; i < settings->recent_count; i++)
            write_line(out, section, setting->key, settings->recent[i]);
}

/* Those in `section` that are not yet `written`. */
static void write_entries(Writing *out, const Settings *settings, const char *section,
                          bool written[ENTRIES_MAX])
{
    for (int i = 0; i < settings->entry_count; i++) {
        const SettingsEntry *entry = &settings->entries[i];
        if (!written[i] && same(entry->section, section)) {
            write_line(out, section, entry->key, entry->value);
            written[i] = true;
        }
    }
}

bool settings_save(Settings *settings)
{
    if (settings->unreadable)
        return false;
    Writing out = {"# Hawser rewrites this file, and keeps no comments.\n", .section = ""};
    out.size = strlen(out.text);
    bool written[ENTRIES_MAX] = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        write_known(&out, settings, &known[i]);
        if (i + 1 == COUNT_OF(known) || !same(known[i + 1].section, known[i].section))
            write_entries(&out, settings, known[i].section, written);
    }
    for (int i = 0; i < settings->entry_count; i++)
        write_entries(&out, settings, settings->entries[i].section, written);
    char path[PATH_SIZE];
    settings->trouble = (Error){0};
    return disk_user_path(path, FOLDER_CONFIG, file_name, &settings->trouble) &&
           disk_write(path, out.text, out.size, 0, &settings->trouble);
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

static bool is_entry(const SettingsEntry *entry, const char *section, const char *key)
{
    return same(entry->section, section) && same(entry->key, key);
}

const char *settings_get(const Settings *settings, const char *section, const char *key)
{
    for (int i = settings->entry_count - 1; i >= 0; i--)
        if (is_entry(&settings->entries[i], section, key))
            return settings->entries[i].value;
    return NULL;
}

bool settings_put(Settings *settings, const char *section, const char *key, const char *value)
{
    int kept = 0;
    for (int i = 0; i < settings->entry_count; i++)
        if (!is_entry(&settings->entries[i], section, key))
            settings->entries[kept++] = settings->entries[i];
    settings->entry_count = kept;
    return !value || add_entry(settings, section, key, value);
}
