#include "client/cli/broadcast_watch.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commentary.h"
#include "client/net/session.h"
#include "client/net/site_url.h"
#include "shared/base/options.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <stdlib.h>
#include <uv.h>

static void relay_events(Session *session, Commentary *commentary)
{
    for (SessionEvent event; session_poll(session, &event);) {
        if (event.kind == EVENT_ROUND)
            commentary_round(commentary);
        else if (event.kind == EVENT_CHAT)
            commentary_chat(commentary, &event.chat);
        else if (event.kind == EVENT_RESULT)
            commentary_finish(commentary, &event.result);
    }
}

static int watch_session(const SessionConfig *config, CommentaryDef def)
{
    Error error;
    Session *session = session_create(config, clock_seconds(), &error);
    if (!session)
        return error_report(PROGRAM, &error);
    def.room = session_room_view(session);
    Commentary *commentary = commentary_create(&def);
    interrupt_catch();
    const SessionStatus *status = session_status(session);
    bool warned = false;
    while (status->state != SESSION_FAILED && !commentary_is_over(commentary) &&
           !interrupt_received()) {
        session_update(session, clock_seconds());
        if (!warned && status->warning.text[0])
            error_report(PROGRAM ": warning", &status->warning);
        warned = status->warning.text[0];
        relay_events(session, commentary);
        uv_sleep(1000 / TICK_HZ);
    }
    const bool failed = status->state == SESSION_FAILED && !commentary_is_over(commentary);
    const int code = failed ? error_report(PROGRAM, &status->failure) : EXIT_SUCCESS;
    commentary_destroy(commentary);
    session_destroy(session);
    return code;
}

int command_watch(int argc, char **argv)
{
    SessionConfig config = {.name = "watcher", .spectator = true};
    CommentaryDef def = {0};
    BroadcastWatch broadcast = {0};
    const char *password_file = NULL, *follow = NULL;
    const Option options[] = {
        {"room", "R", "the room to watch (default: the first)", .text = &config.room},
        {"name", "N", "the name that others see", .text = &config.name},
        {"heats", "N", "stop after N podiums", .whole = &def.heats, .min = 1, .max = 1e6},
        {"runs", "N", "stop after N finishes", .whole = &def.runs, .min = 1, .max = 1e9},
        {"json", NULL, "print each event as a line of JSON", .flag = &def.json},
        {"password-file", "FILE", PASSWORD_HELP, .text = &password_file},
        {"follow", "NAME", "of a broadcast: only this player's finishes, strikes and falls",
         .text = &follow},
        {"rewind", "SECONDS", "of a broadcast: begin this far back",
         .whole = &broadcast.rewind_seconds, .max = 1e6},
        {"controls", NULL, "of a broadcast: take commands on stdin", .flag = &broadcast.controls},
        {0},
    };
    const char *summary =
        "Prints a room's heats, finishes and chat as they happen.\n"
        "Given a site's address, it follows the room's broadcast, which has no chat.\n"
        "The commands for --controls are\n  " BROADCAST_CONTROLS;
    const Usage usage = {
        PROGRAM " watch", "HOST[:PORT]|ws://HOST:PORT/ws|http://HOST:PORT", summary, 1, 1, options};
    config.address = options_parse(&usage, argc, argv).items[0];

    Error error;
    if (is_site_url(config.address)) {
        if (password_file)
            options_refuse(&usage, "a broadcast takes no password");
        if (!broadcast_link_parse(&broadcast.link, config.address, &error) ||
            !broadcast_link_choose(&broadcast.link, config.room, follow, &error))
            options_refuse(&usage, "%s", error.text);
        return broadcast_watch(&broadcast, def);
    }
    if (follow || broadcast.rewind_seconds > 0 || broadcast.controls)
        options_refuse(&usage,
                       "--follow, --rewind and --controls need a broadcast: http://HOST:PORT");
    if (password_file && !password_load(&config.password, password_file, &error))
        return error_report(PROGRAM, &error);
    return watch_session(&config, def);
}
