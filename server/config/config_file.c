#include "server/config/config_file.h"

#include "protocol/transport/address.h"
#include "server/config/config_keys.h"
#include "server/config/tournament_keys.h"
#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/file_system.h"
#include "shared/platform/ini_file.h"
#include "shared/store/postgres/postgres_store.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *path;
    ServerSettings *settings;
    ConfigSection section;
    RoomSettings *room;         /* the latest */
    int lines[CONFIG_KEYS_MAX]; /* where each key was given, or 0 */
} Parser;

static const char *keep_path(Parser *parser, const char *path, Error *error)
{
    if (path[0] == '~') {
        error_set(error, "\"~\" is not expanded here: write the path in full");
        return NULL;
    }
    const char *slash = strrchr(parser->path, '/');
    const int folder_size = slash && path[0] != '/' ? (int)(slash + 1 - parser->path) : 0;
    char joined[2 * PATH_SIZE];
    snprintf(joined, sizeof joined, "%.*s%s", folder_size, parser->path, path);
    return server_settings_keep(parser->settings, joined);
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t size = strlen(text); size > 0 && strchr(" \t", text[size - 1]); size--)
        text[size - 1] = '\0';
    return text;
}

static bool read_rotation(Parser *parser, const IniEntry *entry, Error *error)
{
    StringList *rotation = &parser->room->rotation;
    char *rest = NULL;
    for (char *item = strtok_r(server_settings_keep(parser->settings, entry->value), ",", &rest);
         item; item = strtok_r(NULL, ",", &rest)) {
        const char *course = trim(item);
        if (rotation->count == STRING_LIST_MAX)
            return error_set(error, "a room has at most %d courses", STRING_LIST_MAX);
        if (!catalogue_entry(course))
            course = keep_path(parser, course, error);
        if (!course)
            return false;
        parser->room->lines[rotation->count] = entry->line;
        rotation->items[rotation->count++] = course;
    }
    return true;
}

static bool read_proxies(ServerSettings *settings, const char *value, Error *error)
{
    StringList *proxies = &settings->trusted_proxies;
    char *rest = NULL;
    for (char *item = strtok_r(server_settings_keep(settings, value), ", \t", &rest); item;
         item = strtok_r(NULL, ", \t", &rest)) {
        if (proxies->count == STRING_LIST_MAX)
            return error_set(error, "a server has at most %d trusted proxies", STRING_LIST_MAX);
        if (!address_range_parse(item, &(AddressRange){0}, error))
            return false;
        proxies->items[proxies->count++] = item;
    }
    return true;
}

static bool read_keys(ServerSettings *settings, StringList *keys, const char *value, Error *error)
{
    char *rest = NULL;
    for (char *item = strtok_r(server_settings_keep(settings, value), ", \t", &rest); item;
         item = strtok_r(NULL, ", \t", &rest)) {
        if (keys->count == STRING_LIST_MAX)
            return error_set(error, "it takes at most %d keys", STRING_LIST_MAX);
        if (!key_parse(&(PublicKey){0}, item))
            return error_set(error,
                             "\"%s\" is not a key of 64 hexadecimal digits: a player sees "
                             "theirs by saying /key",
                             item);
        keys->items[keys->count++] = item;
    }
    return true;
}

static bool append_text(char *out, size_t size, const char *value, Error *error)
{
    if (!text_is_plain(value))
        return error_set(error,
                         "it must be saved as UTF-8, and hold no tab or other invisible character");
    if (strlen(out) + (out[0] != '\0') + strlen(value) >= size)
        return error_set(error, "it is longer than %zu bytes", size - 1);
    const size_t used = strlen(out);
    snprintf(out + used, size - used, "%s%s", used > 0 ? "\n" : "", value);
    return true;
}

/* Sets `flag` for the second word, and clears it for the first. */
static bool read_either(const char *value, const char *no, const char *yes, bool *flag,
                        Error *error)
{
    size_t index = 0;
    const bool found = suggest_find(value, (const char *[]){no, yes}, 2, "choice", &index, error);
    *flag = index == 1;
    return found;
}

static bool read_value(Parser *parser, const ConfigKey *key, const IniEntry *entry, Error *error)
{
    ServerSettings *settings = parser->settings;
    TournamentRules *rules = &parser->room->tournament.rules;
    size_t mode = 0;
    switch (key->kind) {
    case AS_NUMBER:
        /* Otherwise "1.000" would be read as 1. */
        if (strpbrk(entry->value, ".,"))
            return error_set(error, "write \"%s\" in digits alone", entry->value);
        return option_assign(&key->option, entry->value, error);
    case AS_SWITCH:
        return ini_read_switch(entry->value, key->option.flag, error);
    case AS_WORD:
        *key->option.text = server_settings_keep(parser->settings, entry->value);
        return true;
    case AS_STORE:
        settings->store = server_settings_keep(settings, entry->value);
        return postgres_url_check(settings->store, error);
    case AS_PATH:
        *key->option.text = keep_path(parser, entry->value, error);
        return *key->option.text != NULL;
    case AS_PUBLIC_URL:
        return server_settings_set_public_url(settings, entry->value, error);
    case AS_BOT_LEVEL:
        return bot_level_parse(entry->value, &settings->bot_level, error);
    case AS_WEBSOCKET:
        if (!suggest_find(entry->value, websocket_mode_names, WEBSOCKET_MODE_COUNT, "choice", &mode,
                          error))
            return false;
        settings->websocket = (WebSocketMode)mode;
        return true;
    case AS_ON_AIR:
        return on_air_parse(entry->value,
                            key->section == SECTION_ROOM ? &parser->room->broadcast.on_air
                                                         : &settings->broadcast.on_air,
                            error);
    case AS_PROXIES:
        return read_proxies(settings, entry->value, error);
    case AS_KEYS:
        return read_keys(settings, key->option.list, entry->value, error);
    case AS_NAME:
        settings->name[0] = '\0';
        return append_text(settings->name, sizeof settings->name, entry->value, error);
    case AS_WELCOME:
        return append_text(settings->welcome, sizeof settings->welcome, entry->value, error);
    case AS_MODE:
        if (!suggest_find(entry->value, mode_names, MODE_COUNT, "mode", &mode, error))
            return false;
        parser->room->mode = (RoomMode)mode;
        return true;
    case AS_VOTES:
        if (!ini_read_switch(entry->value, &rules->no_votes, error))
            return false;
        rules->no_votes = !rules->no_votes;
        return true;
    case AS_STARTER:
        return read_either(entry->value, "players", "referee", key->option.flag, error);
    case AS_SPECTATORS:
        return read_either(entry->value, "anybody", "entrants", key->option.flag, error);
    case AS_POINTS:
        return tournament_read_points(entry->value, rules, error);
    case AS_OPENS:
        return tournament_read_time(entry->value, &rules->opens, error);
    case AS_CLOSES:
        return tournament_read_time(entry->value, &rules->closes, error);
    case AS_ADVANCE_TO:
        text_copy(rules->advance_to, sizeof rules->advance_to, entry->value);
        return name_check(entry->value, error);
    default:
        return read_rotation(parser, entry, error);
    }
}

static bool find_key(const ConfigKeys *keys, ConfigSection section, const char *typed,
                     size_t *found, Error *error)
{
    const char *names[CONFIG_KEYS_MAX];
    size_t count = 0;
    const char *home = NULL;
    for (*found = 0; keys->items[*found].option.name; ++*found) {
        const ConfigKey *key = &keys->items[*found];
        const bool matches = suggest_matches(typed, key->option.name);
        if (matches && key->section == section)
            return true;
        if (matches)
            home = key->section == SECTION_ROOM ? "room NAME" : config_section_names[key->section];
        if (key->section == section)
            names[count++] = key->option.name;
    }
    if (home)
        return error_set(error, "it belongs under [%s]", home);
    return suggest_find(typed, names, count, "key", found, error);
}

static bool read_key(Parser *parser, const IniEntry *entry, Error *error)
{
    const ConfigKeys keys = config_keys(parser->settings, parser->room);
    size_t index = 0;
    if (!find_key(&keys, parser->section, entry->key, &index, error))
        return false;
    const ConfigKey *key = &keys.items[index];
    const int earlier = parser->lines[index];
    const bool repeatable = key->kind == AS_WELCOME || key->kind == AS_ROTATION ||
                            key->kind == AS_PROXIES || key->kind == AS_KEYS;
    if (!repeatable && earlier > (key->section == SECTION_ROOM ? parser->room->line : 0))
        return error_set(error, "it was already given on line %d", earlier);
    parser->lines[index] = entry->line;
    if (!entry->value[0])
        return error_set(error, "it has no value: give one, or remove the line");
    return read_value(parser, key, entry, error);
}

static bool open_room(Parser *parser, const char *name, int line, Error *error)
{
    ServerSettings *settings = parser->settings;
    if (!name[0])
        return error_set(error, "a room needs a name: [room NAME]");
    if (!name_check(name, error))
        return false;
    for (size_t i = 0; i < settings->room_count; i++)
        if (strcmp(settings->rooms[i].name, name) == 0)
            return error_set(error, "the room \"%s\" is already on line %d", name,
                             settings->rooms[i].line);
    if (settings->room_count == ROOMS_MAX)
        return error_set(error, "a server has at most %d rooms", ROOMS_MAX);
    parser->room = &settings->rooms[settings->room_count++];
    *parser->room = (RoomSettings){.bots = BOTS_UNSET, .file = parser->path, .line = line};
    text_copy(parser->room->name, NAME_SIZE, name);
    /* Released files may have a race room that is called "team". */
    for (RoomMode mode = 0; mode < MODE_TEAM; mode++)
        if (suggest_matches(name, mode_names[mode]))
            parser->room->mode = mode;
    return true;
}

static bool open_section(Parser *parser, const IniEntry *entry, Error *error)
{
    char *kind = trim(server_settings_keep(parser->settings, entry->section));
    char *name = kind + strcspn(kind, " \t");
    if (*name)
        *name++ = '\0';
    size_t section = 0;
    if (!suggest_find(kind, config_section_names, SECTION_COUNT, "section", &section, error))
        return false;
    parser->section = (ConfigSection)section;
    if (section == SECTION_ROOM)
        return open_room(parser, trim(name), entry->line, error);
    return !*name || error_set(error, "[%s] takes no name", kind);
}

static bool visit(void *context, const IniEntry *entry, Error *error)
{
    return entry->key ? read_key(context, entry, error) : open_section(context, entry, error);
}

bool config_file_read(const char *path, ServerSettings *settings, Error *error)
{
    Parser parser = {path, settings, .room = settings->rooms};
    return ini_file_read(path, INI_SERVER, visit, &parser, error) &&
           tournament_load_rooms(settings, error);
}
