#include "server/config/config_keys.h"

#include "protocol/codec/cup_messages.h"
#include "protocol/codec/message.h"

const char *const config_section_names[SECTION_COUNT] = {"server", "limits", "room"};

static ConfigKey number(ConfigSection section, const char *name, uint32_t *value, double min,
                        double max)
{
    ConfigKey key = {section, AS_NUMBER, {name, .min = min, .max = max}};
    key.option.whole = value;
    return key;
}

ConfigKeys config_keys(ServerSettings *settings, RoomSettings *room)
{
    TournamentSettings *tournament = &room->tournament;
    TournamentRules *rules = &tournament->rules;
    return (ConfigKeys){{
        {SECTION_SERVER, AS_NAME, {.name = "name"}},
        {SECTION_SERVER, AS_WELCOME, {.name = "welcome"}},
        {SECTION_SERVER, AS_WORD, {"bind", .text = &settings->bind}},
        number(SECTION_SERVER, "port", &settings->port, 0, UINT16_MAX),
        {SECTION_SERVER, AS_PATH, {"data", .text = &settings->data}},
        {SECTION_SERVER, AS_STORE, {"store", .text = &settings->store}},
        {SECTION_SERVER, AS_WORD, {"http", .text = &settings->http}},
        {SECTION_SERVER, AS_PATH, {"web-root", .text = &settings->web_root}},
        {SECTION_SERVER, AS_PUBLIC_URL, {"public-url", .text = &settings->public_url}},
        {SECTION_SERVER, AS_SWITCH, {"upnp", .flag = &settings->upnp}},
        number(SECTION_SERVER, "upnp-lease", &settings->upnp_lease, 3, 86400),
        {SECTION_SERVER, AS_WEBSOCKET, {.name = "websocket"}},
        {SECTION_SERVER, AS_ON_AIR, {.name = "broadcast"}},
        number(SECTION_SERVER, "broadcast-delay", &settings->broadcast.delay_seconds, 0,
               BROADCAST_DELAY_MAX),
        {SECTION_SERVER, AS_PROXIES, {.name = "trusted-proxy"}},
        {SECTION_SERVER, AS_PATH, {"password-file", .text = &settings->password_file}},
        number(SECTION_SERVER, "min-protocol", &settings->min_protocol, 1, PROTOCOL_VERSION),
        number(SECTION_SERVER, "bots", &settings->bots, 0, BOTS_MAX),
        {SECTION_SERVER, AS_KEYS, {"admins", .list = &settings->staff[STAFF_ADMIN]}},
        {SECTION_SERVER, AS_KEYS, {"moderators", .list = &settings->staff[STAFF_MODERATOR]}},
        {SECTION_SERVER, AS_KEYS, {"referees", .list = &settings->staff[STAFF_REFEREE]}},
        {SECTION_SERVER, AS_SWITCH, {"kick-votes", .flag = &settings->kick_votes}},
        {SECTION_SERVER, AS_BOT_LEVEL, {.name = "bot-level"}},
        {SECTION_SERVER, AS_SWITCH, {"lobby", .flag = &settings->lobby}},
        {SECTION_SERVER, AS_SWITCH, {"announce-joins", .flag = &settings->announce_joins}},
        {SECTION_SERVER, AS_SWITCH, {"hold-copies", .flag = &settings->hold_copies}},
        number(SECTION_SERVER, "flight-seconds", &settings->flight_seconds, 0, 15),
        number(SECTION_SERVER, "vote-seconds", &settings->vote_seconds, 0, 300),
        number(SECTION_SERVER, "ceremony-seconds", &settings->ceremony_seconds, 0, 300),
        {SECTION_SERVER, AS_WORD, {"result-hook", .text = &settings->result_hook}},
        number(SECTION_LIMITS, "max-clients", &settings->max_clients, 1, CLIENTS_MAX),
        number(SECTION_LIMITS, "max-per-address", &settings->max_per_address, 1, CLIENTS_MAX),
        number(SECTION_LIMITS, "broadcast-runs", &settings->broadcast_runs, 1, BROADCAST_RUNS_MAX),
        number(SECTION_LIMITS, "handshake-seconds", &settings->handshake_seconds, 1, 60),
        number(SECTION_LIMITS, "message-rate", &settings->message_rate, 70, 10000),
        number(SECTION_LIMITS, "backlog-kib", &settings->backlog_kib, 64, 65536),
        number(SECTION_LIMITS, "chat-per-minute", &settings->chat_per_minute, 0, 600),
        number(SECTION_LIMITS, "result-hook-seconds", &settings->result_hook_seconds, 1, 60),
        number(SECTION_LIMITS, "chat-burst", &settings->chat_burst, 1, 100),
        number(SECTION_LIMITS, "chat-mute-seconds", &settings->chat_mute_seconds, 1, 86400),
        {SECTION_ROOM, AS_MODE, {.name = "mode"}},
        {SECTION_ROOM, AS_ON_AIR, {.name = "broadcast"}},
        number(SECTION_ROOM, "broadcast-delay", &room->broadcast.delay_seconds, 0,
               BROADCAST_DELAY_MAX),
        {SECTION_ROOM, AS_SWITCH, {"heats", .flag = &room->heats}},
        {SECTION_ROOM, AS_SWITCH, {"knockout", .flag = &room->knockout}},
        {SECTION_ROOM, AS_SWITCH, {"start-together", .flag = &room->start_together}},
        {SECTION_ROOM, AS_SWITCH, {"keep-attempts", .flag = &room->keep_attempts}},
        number(SECTION_ROOM, "heat-seconds", &room->heat_seconds, 1, 3600),
        {SECTION_ROOM, AS_ROTATION, {.name = "rotation"}},
        number(SECTION_ROOM, "bots", &room->bots, 0, BOTS_MAX),
        {SECTION_ROOM, AS_PATH, {"password-file", .text = &tournament->password_file}},
        {SECTION_ROOM, AS_PATH, {"entry-list", .text = &tournament->entry_list_file}},
        {SECTION_ROOM, AS_SWITCH, {"people-only", .flag = &tournament->people_only}},
        {SECTION_ROOM, AS_SPECTATORS, {"spectators", .flag = &tournament->closed_to_spectators}},
        {SECTION_ROOM,
         AS_PATH,
         {"spectator-password-file", .text = &tournament->spectator_password_file}},
        number(SECTION_ROOM, "cup-heats", &rules->cup_heats, 1, CUP_HEATS_MAX),
        {SECTION_ROOM, AS_POINTS, {.name = "points"}},
        number(SECTION_ROOM, "warmup-seconds", &rules->warmup_seconds, 1, 3600),
        {SECTION_ROOM, AS_VOTES, {.name = "votes"}},
        {SECTION_ROOM, AS_STARTER, {"start", .flag = &rules->referee_starts}},
        {SECTION_ROOM, AS_OPENS, {.name = "opens"}},
        {SECTION_ROOM, AS_CLOSES, {.name = "closes"}},
        number(SECTION_ROOM, "advance", &rules->advance, 1, ADVANCE_MAX),
        {SECTION_ROOM, AS_ADVANCE_TO, {.name = "advance-to"}},
    }};
}
