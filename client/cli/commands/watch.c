#include "client/cli/commands/commands.h"
#include "client/net/session.h"
#include "shared/base/options.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

typedef struct {
    Session *session;
    Phase phase;
    uint32_t podiums;
    uint32_t announced[NO_SLOT + 1]; /* by slot: the start of the last team run that was printed */
} Commentary;

static void print_podium(const Session *session)
{
    const Standings *standings = &session_status(session)->standings;
    puts("Results:");
    for (int i = 0; i < standings->count; i++) {
        const Standing *standing = &standings->leaders[i];
        char time[TIME_TEXT_SIZE], name[JOINT_NAME_SIZE];
        printf("  %2u. %10s  %3u points  %s\n", standing->place,
               standing->finished ? text_time(time, standing->time_ms) : "unfinished",
               standing->points,
               session_joint_name(session, standing->slot, &standing->partners, name));
    }
}

static void print_round(Commentary *commentary)
{
    const Round *round = &session_status(commentary->session)->round;
    if (round->phase == commentary->phase && round->phase != PHASE_OPEN)
        return;
    commentary->phase = round->phase;
    if (round->phase == PHASE_OPEN)
        printf("Room %s is on %s.\n", round->room, round->course);
    else if (round->phase == PHASE_WARMUP)
        printf("Heat %u of %u is on %s.\n", round->heat, round->cup_size, round->course);
    else if (round->phase == PHASE_HEAT)
        puts("Go!");
    else if (round->phase == PHASE_PODIUM)
        print_podium(commentary->session);
    commentary->podiums += round->phase == PHASE_PODIUM;
}

static void print_chat(const ChatLine *line)
{
    if (line->sender == SENDER_PLAYER || line->sender == SENDER_SPECTATOR)
        printf("<%s> %s\n", line->name, line->text);
    else
        printf("* %s\n", line->text);
}

/* Each of a team's players has a result, and the first to come speaks for all. */
static void print_finish(Commentary *commentary, const Result *result)
{
    char time[TIME_TEXT_SIZE], names[JOINT_NAME_SIZE];
    const Partners *partners = &result->partners;
    text_time(time, result->time_ms);
    if (partners->count == 0)
        printf("%s finishes in %s.\n", result->who.name, time);
    else if (commentary->announced[result->who.slot] != result->start)
        printf("%s finish in %s.\n",
               session_joint_name(commentary->session, result->who.slot, partners, names), time);
    for (int i = 0; i < partners->count; i++)
        commentary->announced[partners->slots[i]] = result->start;
}

static void print_events(Commentary *commentary)
{
    for (SessionEvent event; session_poll(commentary->session, &event);) {
        if (event.kind == EVENT_ROUND)
            print_round(commentary);
        else if (event.kind == EVENT_CHAT)
            print_chat(&event.chat);
        else if (event.kind == EVENT_RESULT)
            print_finish(commentary, &event.result);
    }
    fflush(stdout);
}

int command_watch(int argc, char **argv)
{
    SessionConfig config = {.name = "watcher", .spectator = true};
    uint32_t heats = UINT32_MAX;
    const char *password_file = NULL;
    const Option options[] = {
        {"room", "R", "the room to watch (default: the first)", .text = &config.room},
        {"name", "N", "the name that others see", .text = &config.name},
        {"heats", "N", "stop after N podiums", .whole = &heats, .min = 1, .max = 1e6},
        {"password-file", "FILE", PASSWORD_HELP, .text = &password_file},
        {0},
    };
    const char *summary = "Prints a room's heats, finishes and chat as they happen.";
    const Usage usage = {PROGRAM " watch", "HOST[:PORT]|ws://HOST:PORT/ws", summary, 1, 1, options};
    config.address = options_parse(&usage, argc, argv).items[0];

    Error error;
    if (password_file && !password_load(&config.password, password_file, &error))
        return error_report(PROGRAM, &error);
    Commentary commentary = {session_create(&config, clock_seconds(), &error),
                             .phase = PHASE_COUNT};
    if (!commentary.session)
        return error_report(PROGRAM, &error);
    interrupt_catch();
    const SessionStatus *status = session_status(commentary.session);
    bool warned = false;
    while (status->state != SESSION_FAILED && commentary.podiums < heats && !interrupt_received()) {
        session_update(commentary.session, clock_seconds());
        if (!warned && status->warning.text[0])
            error_report(PROGRAM ": warning", &status->warning);
        warned = status->warning.text[0];
        print_events(&commentary);
        uv_sleep(1000 / TICK_HZ);
    }
    const int code =
        status->state == SESSION_FAILED ? error_report(PROGRAM, &status->failure) : EXIT_SUCCESS;
    session_destroy(commentary.session);
    return code;
}
