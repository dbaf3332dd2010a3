#include "server/settings.h"

#include "protocol/codec/limits.h"
#include "shared/base/memory.h"
#include "shared/base/suggest.h"
#include "shared/platform/ini_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const mode_names[MODE_COUNT] = {"race", "practice", "crane", "team"};
const char *const websocket_mode_names[WEBSOCKET_MODE_COUNT] = {"auto", "open", "off"};
const char *const on_air_names[ON_AIR_COUNT] = {"auto", "yes", "no"};

bool on_air_parse(const char *text, OnAir *on_air, Error *error)
{
    bool yes;
    if (suggest_matches(text, on_air_names[ON_AIR_AUTO]))
        *on_air = ON_AIR_AUTO;
    else if (ini_read_switch(text, &yes, error))
        *on_air = yes ? ON_AIR_YES : ON_AIR_NO;
    else
        return error_set(error, "\"%s\" is not auto, yes or no", text);
    return true;
}

ServerSettings server_settings_default(void)
{
    return (ServerSettings){.bind = "0.0.0.0",
                            .port = DEFAULT_PORT,
                            .upnp_lease = 600,
                            .broadcast_runs = 16,
                            .lobby = true,
                            .announce_joins = true,
                            .hold_copies = true,
                            .flight_seconds = 4,
                            .vote_seconds = 10,
                            .ceremony_seconds = 40,
                            .name = "Hawser",
                            .min_protocol = 1,
                            .max_clients = 256,
                            .max_per_address = 64,
                            .handshake_seconds = 8,
                            .message_rate = 120,
                            .backlog_kib = 256,
                            .chat_per_minute = 30,
                            .chat_burst = 5,
                            .result_hook_seconds = 10,
                            .kick_votes = true,
                            .chat_mute_seconds = 60};
}

void *server_settings_own(ServerSettings *settings, void *memory)
{
    settings->owned = reserve(settings->owned, &settings->owned_capacity, settings->owned_count + 1,
                              sizeof(void *));
    return settings->owned[settings->owned_count++] = memory;
}

char *server_settings_keep(ServerSettings *settings, const char *text)
{
    return server_settings_own(settings, string_copy(text));
}

const RoomSettings *server_settings_room(const ServerSettings *settings, const char *name)
{
    for (size_t i = 0; i < settings->room_count; i++)
        if (strcmp(settings->rooms[i].name, name) == 0)
            return &settings->rooms[i];
    return NULL;
}

bool server_settings_advance_to(const ServerSettings *settings, const char *room)
{
    for (size_t i = 0; i < settings->room_count; i++)
        if (strcmp(settings->rooms[i].tournament.rules.advance_to, room) == 0)
            return true;
    return false;
}

bool server_settings_stretch(ServerSettings *settings, PublicKey server, Error *error)
{
    for (size_t i = 0; i < settings->room_count; i++) {
        TournamentSettings *tournament = &settings->rooms[i].tournament;
        if (!password_stretch(&tournament->password, server, error) ||
            !password_stretch(&tournament->spectator_password, server, error))
            return false;
    }
    return password_stretch(&settings->password, server, error);
}

bool server_settings_set_public_url(ServerSettings *settings, const char *url, Error *error)
{
    const char *scheme = strncasecmp(url, "https:", 6) == 0 ? "https://" : "http://";
    const char *rest = strncasecmp(url, scheme, strlen(scheme)) == 0 ? url + strlen(scheme) : "";
    if (strcspn(rest, ":/") == 0)
        return error_set(error, "\"%s\": give a whole address, such as https://example.org/", url);
    if (strlen(url) + 2 > PUBLIC_URL_SIZE)
        return error_set(error, "the address is longer than %d bytes", PUBLIC_URL_SIZE - 2);
    if (!text_is_plain(url) || strpbrk(rest, " ?#@\"'`<>\\$&;|(){}*!"))
        return error_set(error, "\"%s\": give only a host, a port and a path, without spaces", url);
    char whole[PUBLIC_URL_SIZE];
    const char *slash = strrchr(rest, '/');
    snprintf(whole, sizeof whole, "%s%s%s", scheme, rest, slash && !slash[1] ? "" : "/");
    settings->public_url = server_settings_keep(settings, whole);
    return true;
}

void server_settings_clear(ServerSettings *settings)
{
    for (size_t i = 0; i < settings->owned_count; i++)
        free(settings->owned[i]);
    free(settings->owned);
    *settings = (ServerSettings){0};
}
