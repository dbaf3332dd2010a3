#include "server/config/config_print.h"

#include "server/config/config_keys.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/clock.h"
#include "shared/platform/file_system.h"
#include "shared/platform/log.h"
#include "shared/store/postgres/postgres_store.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { ROTATION_LINE_MAX = 88 };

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
        const char *course =
            catalogue_entry(courses[i]) ? courses[i] : absolute_path(path, courses[i]);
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

static void print_list(const char *key, const StringList *list)
{
    for (int i = 0; i < list->count; i++)
        print_lines(key, list->items[i]);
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

static void print_tournament_rules(const TournamentSettings *tournament)
{
    const TournamentRules *rules = &tournament->rules;
    if (tournament->entry_list_file)
        printf("# entrants on that list: %zu\n", tournament->entrant_count);
    for (size_t i = 0; i < tournament->entrant_count; i++)
        if (tournament->entrants[i].name[0])
            printf("#   %s\n", tournament->entrants[i].name);
    if (tournament->closed_to_spectators)
        printf("spectators = entrants\n");
    if (tournament->people_only)
        printf("people-only = yes\n");
    if (rules->cup_heats != 0)
        printf("cup-heats = %u\n", rules->cup_heats);
    for (int i = 0; i < rules->scoring_places; i++)
        printf("%s%u%s", i == 0 ? "points = " : ", ", rules->points[i],
               i + 1 == rules->scoring_places ? "\n" : "");
    if (rules->warmup_seconds != 0)
        printf("warmup-seconds = %u\n", rules->warmup_seconds);
    if (rules->no_votes)
        printf("votes = no\n");
    if (rules->referee_starts)
        printf("start = referee\n");
    char time[MOMENT_TEXT_SIZE];
    if (rules->opens != 0) {
        printf("opens = %s\n", moment_text(time, rules->opens));
        printf("closes = %s\n", moment_text(time, rules->closes));
    }
    if (rules->advance != 0)
        printf("advance = %u\nadvance-to = %s\n", rules->advance, rules->advance_to);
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
    print_tournament_rules(tournament);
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

static void print_text(const ConfigKey *key, const char *text)
{
    char shown[PATH_SIZE];
    if (key->kind == AS_PATH)
        text = absolute_path(shown, text);
    else if (key->kind == AS_STORE)
        text = postgres_url_shown(shown, text);
    print_lines(key->option.name, text);
}

/* A choice that has its default is left out. */
static void print_server_key(const ServerSettings *settings, const ConfigKey *key)
{
    const Option *option = &key->option;
    if (option->whole)
        printf("%s = %u\n", option->name, *option->whole);
    else if (option->flag)
        printf("%s = %s\n", option->name, *option->flag ? "yes" : "no");
    else if (option->list)
        print_list(option->name, option->list);
    else if (option->text && *option->text)
        print_text(key, *option->text);
    else if (key->kind == AS_NAME)
        print_lines(option->name, settings->name);
    else if (key->kind == AS_WELCOME)
        print_lines(option->name, settings->welcome);
    else if (key->kind == AS_PROXIES)
        print_list(option->name, &settings->trusted_proxies);
    else if (key->kind == AS_ON_AIR)
        print_on_air(settings->broadcast.on_air);
    else if (key->kind == AS_WEBSOCKET && settings->websocket != WEBSOCKET_AUTO)
        print_lines(option->name, websocket_mode_names[settings->websocket]);
    else if (key->kind == AS_BOT_LEVEL && settings->bot_level != BOTS_MIXED)
        print_lines(option->name, bot_level_names[settings->bot_level]);
}

void config_print(ServerSettings *settings, const RoomSet *room_set)
{
    const ConfigKeys keys = config_keys(settings, settings->rooms);
    for (const ConfigKey *key = keys.items; key->section != SECTION_ROOM; key++) {
        if (key == keys.items || key->section != key[-1].section)
            printf("[%s]\n", config_section_names[key->section]);
        print_server_key(settings, key);
    }
    for (size_t i = 0; i < room_set->room_count; i++)
        print_room(settings, &room_set->rooms[i]);
}
