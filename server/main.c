#include "server/loop.h"

#include <signal.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    Settings settings = settings_default();
    const char *password_file = NULL;
    bool exit_with_stdin = false;
    const Option options[] = {
        {"bind", "ADDR", "the address to listen on (default: all)", .text = &settings.bind},
        {"port", "N", "the UDP port (default 7390); 0 picks a free one", .whole = &settings.port,
         .max = UINT16_MAX},
        {"data", "DIR", "where to keep its key and records (default: ~/.local/share/hawser/server)",
         .text = &settings.data},
        {"course", "COURSE", "a built-in or a Tiled file to rotate through; repeatable",
         .list = &settings.courses},
        {"bots", "N", "bots in each room (default 0)", .whole = &settings.bots, .max = BOTS_MAX},
        {"max-clients", "N", "players and spectators in all (default 256)",
         .whole = &settings.max_clients, .min = 1, .max = CLIENTS_MAX},
        {"max-per-address", "N", "clients from one address (default 64)",
         .whole = &settings.max_per_address, .min = 1, .max = CLIENTS_MAX},
        {"password-file", "FILE", "admit only those who know the password in FILE",
         .text = &password_file},
        {"http", "ADDR:PORT", "serve leaderboards and metrics there (default: off)",
         .text = &settings.http},
        {"exit-with-stdin", NULL, "stop when the pipe on standard input closes",
         .flag = &exit_with_stdin},
        {0},
    };
    const Usage usage = {"hawser-server", "", "Hosts Hawser's rooms.", .options = options};
    options_parse(&usage, argc, argv);

    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    Error error;
    if (password_file && !password_load(&settings.password, password_file, &error))
        return error_report(usage.name, &error);
    Server *server = server_create(&settings, &error);
    if (!server)
        return error_report(usage.name, &error);
    Web *web = settings.http ? web_create(server, &error) : NULL;
    if (settings.http && !web) {
        server_destroy(server);
        return error_report(usage.name, &error);
    }
    loop_run(server, web, exit_with_stdin);
    web_destroy(web);
    const bool drained = archive_drain(server->archive, &error);
    server_destroy(server);
    return drained ? EXIT_SUCCESS : error_report(usage.name, &error);
}
