#include "server/config/config_file.h"

#include "protocol/codec/cup_messages.h"
#include "protocol/transport/address.h"
#include "server/config/tournament_keys.h"
#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/file_system.h"
#include "shared/platform/ini_file.h"
#include "shared/platform/log.h"
#include "shared/store/postgres/postgres_store.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum { SECTION_SERVER, SECTION_LIMITS, SECTION_ROOM, SECTION_COUNT } Section;
typedef enum {
    AS_NUMBER,
    AS_SWITCH,
    AS_WORD,
    AS_PATH,
    AS_PUBLIC_URL,
    AS_STORE,
    AS_WEBSOCKET,
    AS_ON_AIR,
    AS_PROXIES,
    AS_KEYS,
    AS_BOT_LEVEL,
    AS_NAME,
    AS_WELCOME,
    AS_MODE,
    AS_VOTES,
    AS_STARTER,
    AS_SPECTATORS,
    AS_POINTS,
    AS_OPENS,
    AS_CLOSES,
    AS_ADVANCE_TO,
    AS_ROTATION
} ValueKind;

static const char *const section_names[SECTION_COUNT] = {"server", "limits", "room"};

enum { KEYS_MAX = 80, ROTATION_LINE_MAX = 88 };

typedef struct {
    Section section;
    ValueKind kind;
    Option option;
} Key;

typedef struct {
    Key items[KEYS_MAX]; /* up to one without a name */
} Keys;

typedef struct {
    const char *path;
    ServerSettings *settings;
    Section section;
    RoomSettings *room;  /* the latest */
    int lines[KEYS_MAX]; /* where each key was given, or 0 */
} Parser;

static Keys keys_of(ServerSettings *settings, RoomSettings *room)
{
    TournamentSettings *tournament = &room->tournament;
    TournamentRules *rules = &tournament->rules;
#define LIMIT(name, field, low, high)                                    \
    {                                                                    \
        SECTION_LIMITS, AS_NUMBER,                                       \
        {                                                                \
            name, .whole = &settings->field, .min = (low), .max = (high) \
        }                                                                \
    }
    return (Keys){{
        {SECTION_SERVER, AS_NAME, {.name = "name"}},
        {SECTION_SERVER, AS_WELCOME, {.name = "welcome"}},
        {SECTION_SERVER, AS_WORD, {"bind", .text = &settings->bind}},
        {SECTION_SERVER, AS_NUMBER, {"port", .whole = &settings->port, .max = UINT16_MAX}},
        {SECTION_SERVER, AS_PATH, {"data", .text = &settings->data}},
        {SECTION_SERVER, AS_STORE, {"store", .text = &settings->store}},
        {SECTION_SERVER, AS_WORD, {"http", .text = &settings->http}},
        {SECTION_SERVER, AS_PATH, {"web-root", .text = &settings->web_root}},
        {SECTION_SERVER, AS_PUBLIC_URL, {"public-url", .text = &settings->public_url}},
        {SECTION_SERVER, AS_SWITCH, {"upnp", .flag = &settings->upnp}},
        {SECTION_SERVER,
         AS_NUMBER,
         {"upnp-lease", .whole = &settings->upnp_lease, .min = 3, .max = 86400}},
        {SECTION_SERVER, AS_WEBSOCKET, {.name = "websocket"}},
        {SECTION_SERVER, AS_ON_AIR, {.name = "broadcast"}},
        {SECTION_SERVER,
         AS_NUMBER,
         {"broadcast-delay", .whole = &settings->broadcast.delay_seconds,
          .max = BROADCAST_DELAY_MAX}},
        {SECTION_SERVER, AS_PROXIES, {.name = "trusted-proxy"}},
        {SECTION_SERVER, AS_PATH, {"password-file", .text = &settings->password_file}},
        {SECTION_SERVER,
         AS_NUMBER,
         {"min-protocol", .whole = &settings->min_protocol, .min = 1, .max = PROTOCOL_VERSION}},
        {SECTION_SERVER, AS_NUMBER, {"bots", .whole = &settings->bots, .max = BOTS_MAX}},
        {SECTION_SERVER, AS_KEYS, {"admins", .list = &settings->staff[STAFF_ADMIN]}},
        {SECTION_SERVER, AS_KEYS, {"moderators", .list = &settings->staff[STAFF_MODERATOR]}},
        {SECTION_SERVER, AS_KEYS, {"referees", .list = &settings->staff[STAFF_REFEREE]}},
        {SECTION_SERVER, AS_SWITCH, {"kick-votes", .flag = &settings->kick_votes}},
        {SECTION_SERVER, AS_BOT_LEVEL, {.name = "bot-level"}},
        {SECTION_SERVER, AS_SWITCH, {"lobby", .flag = &settings->lobby}},
        {SECTION_SERVER, AS_SWITCH, {"announce-joins", .flag = &settings->announce_joins}},
        {SECTION_SERVER, AS_SWITCH, {"hold-copies", .flag = &settings->hold_copies}},
        {SECTION_SERVER,
         AS_NUMBER,
         {"flight-seconds", .whole = &settings->flight_seconds, .max = 15}},
        {SECTION_SERVER, AS_NUMBER, {"vote-seconds", .whole = &settings->vote_seconds, .max = 300}},
        {SECTION_SERVER,
         AS_NUMBER,
         {"ceremony-seconds", .whole = &settings->ceremony_seconds, .max = 300}},
        {SECTION_SERVER, AS_WORD, {"result-hook", .text = &settings->result_hook}},
        LIMIT("max-clients", max_clients, 1, CLIENTS_MAX),
        LIMIT("max-per-address", max_per_address, 1, CLIENTS_MAX),
        LIMIT("broadcast-runs", broadcast_runs, 1, BROADCAST_RUNS_MAX),
        LIMIT("handshake-seconds", handshake_seconds, 1, 60),
        LIMIT("message-rate", message_rate, 70, 10000),
        LIMIT("backlog-kib", backlog_kib, 64, 65536),
        LIMIT("chat-per-minute", chat_per_minute, 0, 600),
        LIMIT("result-hook-seconds", result_hook_seconds, 1, 60),
        LIMIT("chat-burst", chat_burst, 1, 100),
        LIMIT("chat-mute-seconds", chat_mute_seconds, 1, 86400),
        {SECTION_ROOM, AS_MODE, {.name = "mode"}},
        {SECTION_ROOM, AS_ON_AIR, {.name = "broadcast"}},
        {SECTION_ROOM,
         AS_NUMBER,
         {"broadcast-delay", .whole = &room->broadcast.delay_seconds, .max = BROADCAST_DELAY_MAX}},
        {SECTION_ROOM, AS_SWITCH, {"heats", .flag = &room->heats}},
        {SECTION_ROOM, AS_SWITCH, {"knockout", .flag = &room->knockout}},
        {SECTION_ROOM, AS_SWITCH, {"start-together", .flag = &room->start_together}},
        {SECTION_ROOM, AS_SWITCH, {"keep-attempts", .flag = &room->keep_attempts}},
        {SECTION_ROOM,
         AS_NUMBER,
         {"heat-seconds", .whole = &room->heat_seconds, .min = 1, .max = 3600}},
        {SECTION_ROOM, AS_ROTATION, {.name = "rotation"}},
        {SECTION_ROOM, AS_NUMBER, {"bots", .whole = &room->bots, .max = BOTS_MAX}},
        {SECTION_ROOM, AS_PATH, {"password-file", .text = &tournament->password_file}},
        {SECTION_ROOM, AS_PATH, {"entry-list", .text = &tournament->entry_list_file}},
        {SECTION_ROOM, AS_SWITCH, {"people-only", .flag = &tournament->people_only}},
        {SECTION_ROOM, AS_SPECTATORS, {"spectators", .flag = &tournament->closed_to_spectators}},
        {SECTION_ROOM,
         AS_PATH,
         {"spectator-password-file", .text = &tournament->spectator_password_file}},
        {SECTION_ROOM,
         AS_NUMBER,
         {"cup-heats", .whole = &rules->cup_heats, .min = 1, .max = CUP_HEATS_MAX}},
        {SECTION_ROOM, AS_POINTS, {.name = "points"}},
        {SECTION_ROOM,
         AS_NUMBER,
         {"warmup-seconds", .whole = &rules->warmup_seconds, .min = 1, .max = 3600}},
        {SECTION_ROOM, AS_VOTES, {.name = "votes"}},
        {SECTION_ROOM, AS_STARTER, {"start", .flag = &rules->referee_starts}},
        {SECTION_ROOM, AS_OPENS, {.name = "opens"}},
        {SECTION_ROOM, AS_CLOSES, {.name = "closes"}},
        {SECTION_ROOM,
         AS_NUMBER,
         {"advance", .whole = &rules->advance, .min = 1, .max = ADVANCE_MAX}},
        {SECTION_ROOM, AS_ADVANCE_TO, {.name = "advance-to"}},
    }};
#undef LIMIT
}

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

static bool is_builtin(const char *name)
{
    const CatalogueEntry *entry = catalogue;
    while (entry->name && strcmp(entry->name, name) != 0)
        entry++;
    return entry->name != NULL;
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
        if (!is_builtin(course))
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

static bool read_value(Parser *parser, const Key *key, const IniEntry *entry, Error *error)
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

static bool find_key(const Keys *keys, Section section, const char *typed, size_t *found,
                     Error *error)
{
    const char *names[KEYS_MAX];
    size_t count = 0;
    const char *home = NULL;
    for (*found = 0; keys->items[*found].option.name; ++*found) {
        const Key *key = &keys->items[*found];
        const bool matches = suggest_matches(typed, key->option.name);
        if (matches && key->section == section)
            return true;
        if (matches)
            home = key->section == SECTION_ROOM ? "room NAME" : section_names[key->section];
        if (key->section == section)
            names[count++] = key->option.name;
    }
    if (home)
        return error_set(error, "it belongs under [%s]", home);
    return suggest_find(typed, names, count, "key", found, error);
}

static bool read_key(Parser *parser, const IniEntry *entry, Error *error)
{
    const Keys keys = keys_of(parser->settings, parser->room);
    size_t index = 0;
    if (!find_key(&keys, parser->section, entry->key, &index, error))
        return false;
    const Key *key = &keys.items[index];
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
    if (!suggest_find(kind, section_names, SECTION_COUNT, "section", &section, error))
        return false;
    parser->section = (Section)section;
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

/* Whether part of the text, unquoted, would be read as a comment, a quote or padding. */
static bool needs_quotes(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (strchr("#;", text[i]) && (i == 0 || text[i - 1] == ' ') &&
            (i + 1 == size || text[i + 1] == ' '))
            return true;
    return size == 0 || strchr("\"' ", text[0]) || text[size - 1] == ' ';
}

static void print_lines(const char *key, const char *text)
{
    while (*text) {
        const size_t size = strcspn(text, "\n");
        const char *quote = !needs_quotes(text, size) ? "" : memchr(text, '"', size) ? "'" : "\"";
        printf("%s = %s%.*s%s\n", key, quote, (int)size, text, quote);
        text += size + (text[size] != '\0');
    }
}

/* A relative path would change its meaning with the folder that the printed file is saved in. */
static const char *absolute_path(char out[PATH_SIZE], const char *path)
{
    const bool joined =
        path[0] != '/' && getcwd(out, PATH_SIZE) && fs_join(out, out, path, &(Error){0});
    return joined ? out : path;
}

static void print_rotation(const char *const *courses, size_t count)
{
    char line[PATH_SIZE] = "";
    for (size_t i = 0; i < count; i++) {
        char path[PATH_SIZE];
        const char *course = is_builtin(courses[i]) ? courses[i] : absolute_path(path, courses[i]);
        if (strchr(course, ','))
            log_line("warning: %s: a rotation cannot hold a path with a comma", course);
        if (strlen(line) + strlen(course) > ROTATION_LINE_MAX) {
            print_lines("rotation", line);
            line[0] = '\0';
        }
        text_append(line, sizeof line, ", ", course);
    }
    print_lines("rotation", line);
}

/* The defaults are left out, as those of the other keys that go with `http` are. */
static void print_websocket_key(const ServerSettings *settings, const Key *key)
{
    if (key->kind == AS_WEBSOCKET && settings->websocket != WEBSOCKET_AUTO)
        print_lines(key->option.name, websocket_mode_names[settings->websocket]);
    for (int i = 0; key->kind == AS_PROXIES && i < settings->trusted_proxies.count; i++)
        print_lines(key->option.name, settings->trusted_proxies.items[i]);
}

static void print_list(const Option *option)
{
    for (int i = 0; i < option->list->count; i++)
        print_lines(option->name, option->list->items[i]);
}

static void print_on_air(OnAir on_air)
{
    if (on_air != ON_AIR_AUTO)
        print_lines("broadcast", on_air_names[on_air]);
}

static void print_room_broadcast(const RoomSettings *room)
{
    print_on_air(room ? room->broadcast.on_air : ON_AIR_AUTO);
    if (room && room->broadcast.delay_seconds > 0)
        printf("broadcast-delay = %u\n", room->broadcast.delay_seconds);
}

static void print_tournament(const RoomSettings *room)
{
    const TournamentSettings *tournament = &room->tournament;
    const char *const files[][2] = {
        {"password-file", tournament->password_file},
        {"spectator-password-file", tournament->spectator_password_file},
        {"entry-list", tournament->entry_list_file}};
    char path[PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i][1])
            print_lines(files[i][0], absolute_path(path, files[i][1]));
    tournament_print_keys(tournament);
}

static void print_room(const ServerSettings *settings, const RoomSpec *room)
{
    printf("[room %s]\nmode = %s\nbots = %u\n", room->name, mode_names[room->mode],
           room->config.bots);
    if (room->mode == MODE_TEAM)
        printf("heats = %s\n", room->config.heats ? "yes" : "no");
    if (room->config.knockout)
        printf("knockout = yes\n");
    if (room->config.host_starts)
        printf("start-together = yes\n");
    if (room->config.heat_ticks != 0)
        printf("heat-seconds = %u\n", room->config.heat_ticks / TICK_HZ);
    if (room->config.keep_attempts)
        printf("keep-attempts = yes\n");
    print_room_broadcast(server_settings_room(settings, room->name));
    if (room->config.tournament)
        print_tournament(server_settings_room(settings, room->name));
    print_rotation(room->sources, room->config.rotation_count);
}

static void print_server_key(ServerSettings *settings, const Key *key)
{
    const Option *option = &key->option;
    const char *text = option->text           ? *option->text
                       : key->kind == AS_NAME ? settings->name
                                              : settings->welcome;
    char path[PATH_SIZE];
    if (text && key->kind == AS_PATH)
        text = absolute_path(path, text);
    if (text && key->kind == AS_STORE)
        text = postgres_url_shown(path, text);
    if (option->whole)
        printf("%s = %u\n", option->name, *option->whole);
    else if (option->flag)
        printf("%s = %s\n", option->name, *option->flag ? "yes" : "no");
    else if (option->list)
        print_list(option);
    else if (key->kind == AS_WEBSOCKET || key->kind == AS_PROXIES)
        print_websocket_key(settings, key);
    else if (key->kind == AS_ON_AIR)
        print_on_air(settings->broadcast.on_air);
    else if (key->kind == AS_BOT_LEVEL && settings->bot_level != BOTS_MIXED)
        print_lines(option->name, bot_level_names[settings->bot_level]);
    else if (text)
        print_lines(option->name, text);
}

void config_file_print(ServerSettings *settings, const RoomSet *room_set)
{
    const Keys keys = keys_of(settings, settings->rooms);
    for (const Key *key = keys.items; key->section != SECTION_ROOM; key++) {
        if (key == keys.items || key->section != key[-1].section)
            printf("[%s]\n", section_names[key->section]);
        print_server_key(settings, key);
    }
    for (size_t i = 0; i < room_set->room_count; i++)
        print_room(settings, &room_set->rooms[i]);
}
