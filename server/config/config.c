#include "server/config/config.h"

#include "protocol/transport/address.h"
#include "server/config/config_file.h"
#include "shared/base/suggest.h"
#include "shared/course/tick_cost.h"
#include "shared/store/postgres/postgres_store.h"

#include <string.h>

/* Proxies on the command line replace those in the file. */
static void take_websocket_flags(const Usage *usage, const char *mode, const StringList *proxies,
                                 ServerSettings *settings)
{
    Error error;
    size_t index = settings->websocket;
    if (mode &&
        !suggest_find(mode, websocket_mode_names, WEBSOCKET_MODE_COUNT, "choice", &index, &error))
        options_refuse(usage, "--websocket: %s", error.text);
    settings->websocket = (WebSocketMode)index;
    for (int i = 0; i < proxies->count; i++)
        if (!address_range_parse(proxies->items[i], &(AddressRange){0}, &error))
            options_refuse(usage, "--trusted-proxy: %s", error.text);
    if (proxies->count > 0)
        settings->trusted_proxies = *proxies;
}

static void read_flags(Config *config)
{
    ServerSettings *settings = &config->settings;
    const char *name = NULL, *public_url = NULL;
    const char *websocket = NULL, *bot_level = NULL, *broadcast = NULL;
    StringList proxies = {0};
    uint32_t bots = BOTS_UNSET;
    const Option options[] = {
        {"config", "FILE", "read settings from FILE, and again on SIGHUP; flags override it",
         .text = &config->path},
        {"check-config", NULL, "load the settings and courses, print them, and exit",
         .flag = &config->check},
        {"name", "TEXT", "what players see it listed as (default: Hawser)", .text = &name},
        {"bind", "ADDR", "the address to listen on (default: all)", .text = &settings->bind},
        {"port", "N", "the UDP port (default 7390); 0 picks a free one", .whole = &settings->port,
         .max = UINT16_MAX},
        {"data", "DIR", "where to keep its key and records (default: ~/.local/share/hawser/server)",
         .text = &settings->data},
        {"store", "URL", "keep records in postgresql://..., which other servers may share",
         .text = &settings->store},
        {"course", "COURSE", "a built-in or a Tiled file to rotate through; repeatable",
         .list = &settings->courses},
        heavy_courses_option(),
        {"bots", "N", "bots in each room (default 0)", .whole = &bots, .max = BOTS_MAX},
        {"bot-level", "LEVEL", "mixed (the default), easy, medium, hard or expert",
         .text = &bot_level},
        {"knockout", NULL, "in race rooms, the last of each heat drops out of the cup",
         .flag = &settings->knockout},
        {"max-clients", "N", "players and spectators in all (default 256)",
         .whole = &settings->max_clients, .min = 1, .max = CLIENTS_MAX},
        {"max-per-address", "N", "clients from one address (default 64)",
         .whole = &settings->max_per_address, .min = 1, .max = CLIENTS_MAX},
        {"password-file", "FILE", "admit only those who know the password in FILE",
         .text = &settings->password_file},
        {"min-protocol", "N", "refuse clients below this protocol version (default 1)",
         .whole = &settings->min_protocol, .min = 1, .max = PROTOCOL_VERSION},
        {"http", "ADDR:PORT", "serve the site and the browser game there (default: off)",
         .text = &settings->http},
        {"pages", NULL, "the same, by default at the game's own address and port number",
         .flag = &config->pages},
        {"web-root", "DIR", "the browser game's files (default: the installed or just-built ones)",
         .text = &settings->web_root},
        {"public-url", "URL", "the site's address in links, behind a proxy or a tunnel",
         .text = &public_url},
        {"upnp", NULL, "ask the router to forward the ports, by UPnP or NAT-PMP",
         .flag = &settings->upnp},
        {"websocket", "WHO", "who may join on that port: auto (whom --bind admits), open or off",
         .text = &websocket},
        {"broadcast", "WHEN",
         "put rooms on air: auto (unless private or with a password), yes or no",
         .text = &broadcast},
        {"broadcast-delay", "SECONDS", "hold broadcasts back for so long (default 0)",
         .whole = &settings->broadcast.delay_seconds, .max = BROADCAST_DELAY_MAX},
        {"trusted-proxy", "ADDR",
         "believe X-Forwarded-For from this address or network; repeatable", .list = &proxies},
        {"exit-with-stdin", NULL, "stop when the pipe on standard input closes",
         .flag = &config->exit_with_stdin},
        {0},
    };
    const Usage usage = {"hawser-server", "", "Hosts Hawser's rooms.", .options = options};
    settings->courses.count = 0;
    options_parse(&usage, config->argc, config->argv);
    settings->strict = config->check;
    take_websocket_flags(&usage, websocket, &proxies, settings);
    if (name && (!name[0] || !text_is_plain(name) || strlen(name) >= sizeof settings->name))
        options_refuse(&usage, "--name takes 1 to %zu bytes of plain text",
                       sizeof settings->name - 1);
    if (name)
        text_copy(settings->name, sizeof settings->name, name);
    Error error;
    if (public_url && !server_settings_set_public_url(settings, public_url, &error))
        options_refuse(&usage, "--public-url: %s", error.text);
    if (broadcast && !on_air_parse(broadcast, &settings->broadcast.on_air, &error))
        options_refuse(&usage, "--broadcast: %s", error.text);
    if (settings->store && !postgres_url_check(settings->store, &error))
        options_refuse(&usage, "--store: %s", error.text);
    if (bot_level && !bot_level_parse(bot_level, &settings->bot_level, &error))
        options_refuse(&usage, "--bot-level: %s", error.text);
    if (bots == BOTS_UNSET)
        return;
    settings->bots = bots;
    settings->bots_override = true;
}

/* `bind` may name a port of its own. */
static bool serve_pages_beside_game(ServerSettings *settings, Error *error)
{
    char host[HOST_NAME_SIZE], http[HOST_NAME_SIZE + 8];
    uint16_t port = (uint16_t)settings->port;
    if (!address_split(settings->bind, host, &port, error))
        return false;
    text_format(http, sizeof http, "%s:%u", host, port);
    settings->http = server_settings_keep(settings, http);
    return true;
}

bool config_load(Config *config, int argc, char **argv, Error *error)
{
    *config = (Config){.argc = argc, .argv = argv, .settings = server_settings_default()};
    config->settings.resume_cups = true;
    config->settings.port_hint = "with --port";
    read_flags(config);
    if (config->path) {
        if (!config_file_read(config->path, &config->settings, error))
            return false;
        read_flags(config);
    }
    if (config->pages && !config->settings.http &&
        !serve_pages_beside_game(&config->settings, error))
        return false;
    return !config->settings.password_file ||
           password_load(&config->settings.password, config->settings.password_file, error);
}

bool config_reload(const Config *config, ServerSettings *settings, Error *error)
{
    Config next = *config;
    next.settings.owned = NULL;
    next.settings.owned_count = next.settings.owned_capacity = 0;
    const bool loaded = !config->argv || config_load(&next, config->argc, config->argv, error);
    *settings = next.settings;
    return loaded;
}
