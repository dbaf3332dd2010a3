#include "client/app/user_settings.h"

#include "client/game/medal_ghost.h"
#include "client/game/wardrobe.h"
#include "client/net/site_url.h"
#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "shared/bot/bot_level.h"
#include "shared/platform/file_system.h"
#include "shared/platform/ini_file.h"

#include <SDL_stdinc.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum { FILE_MAX = 65536 };

static const char file_name[] = "settings.ini";

typedef enum { TYPE_NAME, TYPE_SWITCH, TYPE_NUMBER, TYPE_SERVERS, TYPE_URL, TYPE_GARMENT } Type;

typedef struct {
    const char *section, *key;
    Type type;
    size_t offset;
    int min, max;
    OutfitPart part; /* of a garment */
} KnownSetting;

#define AT(member) .offset = offsetof(UserSettings, member)

static const KnownSetting known[] = {
    {"player", "name", TYPE_NAME, AT(name)},
    {"player", "welcomed", TYPE_SWITCH, AT(welcomed)},
    {"outfit", "colour", TYPE_GARMENT, AT(outfit.dye), .part = PART_DYE},
    {"outfit", "hat", TYPE_GARMENT, AT(outfit.hat), .part = PART_HAT},
    {"outfit", "trail", TYPE_GARMENT, AT(outfit.wake), .part = PART_WAKE},
    {"sound", "volume", TYPE_NUMBER, AT(volume), 0, VOLUME_MAX},
    {"sound", "music_volume", TYPE_NUMBER, AT(music_volume), 0, VOLUME_MAX},
    {"display", "fullscreen", TYPE_SWITCH, AT(fullscreen)},
    {"display", "width", TYPE_NUMBER, AT(window_width), WINDOW_SIDE_MIN, WINDOW_SIDE_MAX},
    {"display", "height", TYPE_NUMBER, AT(window_height), WINDOW_SIDE_MIN, WINDOW_SIDE_MAX},
    {"display", "reduced_motion", TYPE_SWITCH, AT(reduced_motion)},
    {"alone", "bot_level", TYPE_NUMBER, AT(bot_level), 0, BOT_LEVEL_COUNT - 1},
    {"alone", "ghosts", TYPE_NUMBER, AT(trial_ghosts), 0, GHOST_CHOICE_COUNT - 1},
    {"recent", "server", TYPE_SERVERS, AT(recent)},
    {"recent", "server_list", TYPE_URL, AT(server_list)},
};

typedef struct {
    UserSettings *settings;
    int ignored;   /* lines that mean nothing to this version */
    Error warning; /* about the first of them */
} SettingsReader;

static bool same(const char *a, const char *b)
{
    return SDL_strcasecmp(a, b) == 0;
}

static bool read_number(int *out, const KnownSetting *setting, const char *value, Error *error)
{
    double number;
    if (!text_to_number(value, &number) || number < setting->min || number > setting->max ||
        number != (int)number)
        return error_set(error, "\"%s\" is not a whole number from %d to %d", value, setting->min,
                         setting->max);
    *out = (int)number;
    return true;
}

static bool read_server(UserSettings *settings, const char *value, Error *error)
{
    if (!value[0] || !text_is_plain(value) || strlen(value) >= SERVER_TEXT_SIZE)
        return error_set(error, "it must be HOST or HOST:PORT");
    if (settings->recent_count == RECENT_MAX)
        return error_set(error, "at most %d are kept", RECENT_MAX);
    text_copy(settings->recent[settings->recent_count++], SERVER_TEXT_SIZE, value);
    return true;
}

static bool read_url(char out[SERVER_TEXT_SIZE], const char *value, Error *error)
{
    if (!is_site_url(value) || !text_is_plain(value) || strlen(value) >= SERVER_TEXT_SIZE)
        return error_set(error, "it must be a site's address, such as https://example.org/");
    text_copy(out, SERVER_TEXT_SIZE, value);
    return true;
}

static bool read_name(char name[NAME_SIZE], const char *value, Error *error)
{
    if (value[0] && !name_check(value, error))
        return false;
    char padded[NAME_SIZE];
    text_copy(padded, sizeof padded, value);
    text_copy(name, NAME_SIZE, text_trim(padded));
    return true;
}

static bool read_garment(uint8_t *out, const KnownSetting *setting, const char *value, Error *error)
{
    const GarmentList *list = &wardrobe[setting->part];
    const char *names[GARMENTS_MAX];
    for (int i = 0; i < list->count; i++)
        names[i] = list->garments[i].name;
    size_t index = 0;
    if (!suggest_find(value, names, (size_t)list->count, setting->key, &index, error))
        return false;
    *out = (uint8_t)index;
    return true;
}

static bool read_known(UserSettings *settings, const KnownSetting *setting, const char *value,
                       Error *error)
{
    void *member = (char *)settings + setting->offset;
    if (setting->type == TYPE_SWITCH)
        return ini_read_switch(value, member, error);
    if (setting->type == TYPE_NUMBER)
        return read_number(member, setting, value, error);
    if (setting->type == TYPE_GARMENT)
        return read_garment(member, setting, value, error);
    if (setting->type == TYPE_SERVERS)
        return read_server(settings, value, error);
    if (setting->type == TYPE_URL)
        return read_url(member, value, error);
    return read_name(member, value, error);
}

static bool add_entry(UserSettings *settings, const char *section, const char *key,
                      const char *value, int line)
{
    SettingsEntry *entry = &settings->entries[settings->entry_count];
    if (settings->entry_count == ENTRIES_MAX || strlen(section) >= sizeof entry->section ||
        strlen(key) >= sizeof entry->key || strlen(value) >= sizeof entry->value)
        return false;
    SDL_strlcpy(entry->section, section, sizeof entry->section);
    SDL_strlcpy(entry->key, key, sizeof entry->key);
    SDL_strlcpy(entry->value, value, sizeof entry->value);
    entry->line = line;
    settings->entry_count++;
    return true;
}

static void explain_unknown(const IniEntry *entry, Error *error)
{
    const char *keys[COUNT_OF(known)];
    const char *sections[COUNT_OF(known) + 4] = {SETTINGS_KEYS, SETTINGS_PAD, SETTINGS_LEFT_KEYS,
                                                 SETTINGS_RIGHT_KEYS};
    size_t key_count = 0;
    size_t section_count = 4;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (same(known[i].key, entry->key)) {
            error_set(error, "\"%s\" belongs under [%s]", entry->key, known[i].section);
            return;
        }
        if (same(known[i].section, entry->section))
            keys[key_count++] = known[i].key;
        if (!same(known[i].section, sections[section_count - 1]))
            sections[section_count++] = known[i].section;
    }
    size_t index = 0;
    if (key_count == 0)
        suggest_find(entry->section, sections, section_count, "section", &index, error);
    else if (suggest_find(entry->key, keys, key_count, "setting", &index, error))
        error_set(error, "write \"%s\" as \"%s\"", entry->key, keys[index]);
}

static bool take_entry(void *context, const IniEntry *entry, Error *error)
{
    SettingsReader *reader = context;
    if (!entry->key)
        return true;
    if (!entry->section[0])
        return error_set(error, "it needs a [section] above it");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (same(known[i].section, entry->section) && same(known[i].key, entry->key))
            return read_known(reader->settings, &known[i], entry->value, error);
    const bool binds_keys =
        same(entry->section, SETTINGS_KEYS) || same(entry->section, SETTINGS_PAD) ||
        same(entry->section, SETTINGS_LEFT_KEYS) || same(entry->section, SETTINGS_RIGHT_KEYS);
    if (!binds_keys && reader->ignored++ == 0) {
        explain_unknown(entry, &reader->warning);
        error_within(&reader->warning, "line %d is ignored", entry->line);
    }
    return add_entry(reader->settings, entry->section, entry->key, entry->value, entry->line) ||
           error_set(error, "there are too many settings, or this one is too long");
}

UserSettings user_settings_default(void)
{
    return (UserSettings){
        .volume = 70, .music_volume = 80, .window_width = 1280, .window_height = 720};
}

bool user_settings_load(UserSettings *settings)
{
    *settings = user_settings_default();
    Error *error = &settings->error;
    char path[PATH_SIZE];
    if (!fs_user_path(path, FOLDER_CONFIG, file_name, error))
        return false;
    if (!fs_exists(path))
        return true;
    SettingsReader reader = {.settings = settings};
    settings->unreadable = !ini_file_read(path, INI_SETTINGS, take_entry, &reader, error);
    if (settings->unreadable)
        return error_within(error, "Nothing is remembered until you mend or delete this file");
    if (reader.ignored == 1)
        error_set(error, "%s: %s", path, reader.warning.text);
    else if (reader.ignored > 1)
        error_set(error, "%s: %s (the first of %d such lines)", path, reader.warning.text,
                  reader.ignored);
    return true;
}

/* The limits on what UserSettings holds keep it within FILE_MAX. */
typedef struct {
    char text[FILE_MAX];
    size_t size;
    const char *section; /* of the last line */
} SettingsWriter;

static bool needs_quotes(const char *value)
{
    return value[0] && (strpbrk(value, "\"#;\t") || strstr(value, NO_BREAK_SPACE) ||
                        value[0] == ' ' || value[strlen(value) - 1] == ' ');
}

static void write_line(SettingsWriter *out, const char *section, const char *key, const char *value)
{
    if (!same(section, out->section))
        out->size +=
            (size_t)snprintf(out->text + out->size, FILE_MAX - out->size, "\n[%s]\n", section);
    out->section = section;
    const char *quote = needs_quotes(value) ? "\"" : "";
    out->size += (size_t)snprintf(out->text + out->size, FILE_MAX - out->size, "%s = %s%s%s\n", key,
                                  quote, value, quote);
}

static void write_known(SettingsWriter *out, const UserSettings *settings,
                        const KnownSetting *setting)
{
    const void *member = (const char *)settings + setting->offset;
    const char *section = setting->section;
    char digits[16];
    if (setting->type == TYPE_URL && !*(const char *)member)
        return;
    if (setting->type == TYPE_NAME || setting->type == TYPE_URL)
        write_line(out, section, setting->key, member);
    else if (setting->type == TYPE_SWITCH)
        write_line(out, section, setting->key, *(const bool *)member ? "yes" : "no");
    else if (setting->type == TYPE_GARMENT)
        write_line(out, section, setting->key,
                   wardrobe[setting->part].garments[*(const uint8_t *)member].name);
    else if (setting->type == TYPE_NUMBER)
        write_line(
            out, section, setting->key,
            SDL_itoa(SDL_clamp(*(const int *)member, setting->min, setting->max), digits, 10));
    else
        for (int i = 0; i < settings->recent_count; i++)
            write_line(out, section, setting->key, settings->recent[i]);
}

/* Writes the entries of `section` that are not yet `written`. */
static void write_entries(SettingsWriter *out, const UserSettings *settings, const char *section,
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

bool user_settings_save(UserSettings *settings)
{
    if (settings->unreadable)
        return false;
    SettingsWriter out = {"# Hawser rewrites this file, and keeps no comments.\n", .section = ""};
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
    settings->error = (Error){0};
    return fs_user_path(path, FOLDER_CONFIG, file_name, &settings->error) &&
           fs_write(path, out.text, out.size, 0, &settings->error);
}

void user_settings_note_server(UserSettings *settings, const char *address)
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

const char *user_settings_get(const UserSettings *settings, const char *section, const char *key)
{
    for (int i = settings->entry_count - 1; i >= 0; i--)
        if (is_entry(&settings->entries[i], section, key))
            return settings->entries[i].value;
    return NULL;
}

bool user_settings_put(UserSettings *settings, const char *section, const char *key,
                       const char *value)
{
    int kept = 0;
    for (int i = 0; i < settings->entry_count; i++)
        if (!is_entry(&settings->entries[i], section, key))
            settings->entries[kept++] = settings->entries[i];
    settings->entry_count = kept;
    return !value || add_entry(settings, section, key, value, 0);
}
