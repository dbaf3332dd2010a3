#include "client/cli/broadcast_watch.h"

#include "client/cli/commands/commands.h"
#include "shared/platform/clock.h"
#include "shared/platform/job.h"
#include "shared/platform/signals.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

/* How long it bears trouble: long enough for a server to restart, once it has had the broadcast. */
enum { FIRST_PATIENCE_SECONDS = 3, OFF_AIR_PATIENCE_SECONDS = 10, PATIENCE_SECONDS = 60 };

typedef struct {
    BroadcastClient client;
    const FollowerStatus *status;
    RoomView room;
    Commentary *commentary;
    Error failure; /* empty while all is well */
    bool warned;   /* of the present trouble */

    bool reads_commands;
    char line[128];
    size_t length;
} Watcher;

static void warn(const char *text)
{
    Error warning;
    error_set(&warning, "%s", text);
    error_report(PROGRAM ": warning", &warning);
}

static void hear(void *context, const AiredEvent *event)
{
    Watcher *watcher = context;
    const bool one_player = watcher->room.wanted[0];
    if (watcher->failure.text[0] || commentary_is_over(watcher->commentary))
        return;
    if (event->kind == AIRED_ROUND)
        commentary_round(watcher->commentary);
    else if (event->kind == AIRED_FINISH && (event->followed || !one_player))
        commentary_finish(watcher->commentary, &event->result);
    else if (event->kind == AIRED_MISHAP && event->followed && one_player)
        commentary_mishap(watcher->commentary, &event->result, watcher->status->game);
    else if (event->kind == AIRED_NOTICE)
        warn(event->text);
    else if (event->kind == AIRED_MISMATCH)
        error_set(&watcher->failure, "%s", event->text);
}

static void obey(const Watcher *watcher, char *line)
{
    Follower *follower = watcher->client.follower;
    char *argument = line + strcspn(line, " ");
    if (*argument)
        *argument++ = '\0';
    double seconds = 0;
    if (strcmp(line, "pause") == 0 || strcmp(line, "play") == 0) {
        follower_pause(follower, strcmp(line, "pause") == 0);
    } else if (strcmp(line, "back") == 0 && text_to_number(argument, &seconds)) {
        follower_seek(follower, watcher->status->position - seconds);
    } else if (strcmp(line, "strike") == 0 || strcmp(line, "fall") == 0) {
        /* So that the mishap is printed when it comes round again. */
        if (!watcher->room.wanted[0])
            follower_follow(follower, watcher->status->followed);
        follower_rewind_to_mishap(follower);
    } else if (strcmp(line, "live") == 0) {
        follower_catch_up(follower);
    } else if (strcmp(line, "follow") == 0) {
        follower_follow(follower, argument);
    } else if (line[0]) {
        warn("the commands are " BROADCAST_CONTROLS);
    }
}

/* Reads what is waiting, up to the end of one command. */
static void read_command(Watcher *watcher)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (watcher->reads_commands && poll(&input, 1, 0) > 0) {
        char byte = '\n';
        watcher->reads_commands = read(STDIN_FILENO, &byte, 1) == 1;
        if (byte == '\n' || watcher->length == sizeof watcher->line - 1) {
            watcher->line[watcher->length] = '\0';
            watcher->length = 0;
            obey(watcher, watcher->line);
            return;
        }
        if (byte != '\r')
            watcher->line[watcher->length++] = byte;
    }
}

static double patience_for(const FollowerStatus *status)
{
    if (!status->connected)
        return status->trouble.code == ERROR_IO ? FIRST_PATIENCE_SECONDS : 0;
    return status->trouble.code == ERROR_NOT_FOUND ? OFF_AIR_PATIENCE_SECONDS : PATIENCE_SECONDS;
}

static void check_trouble(Watcher *watcher, double now)
{
    const FollowerStatus *status = watcher->status;
    const bool troubled = status->trouble.text[0];
    if (troubled && now >= status->trouble_since + patience_for(status))
        watcher->failure = status->trouble;
    else if (troubled && status->connected && !watcher->warned)
        warn(status->trouble.text);
    watcher->warned = troubled;
}

int broadcast_watch(const BroadcastWatch *watch, CommentaryDef def)
{
    jobs_start_threads();
    interrupt_catch();
    Watcher watcher = {.reads_commands = watch->controls};
    watcher.client =
        broadcast_client_create(&watch->link, (FollowerDef){.unpaced = !watch->controls,
                                                            .rewind_seconds = watch->rewind_seconds,
                                                            .listener = hear,
                                                            .context = &watcher});
    watcher.status = follower_status(watcher.client.follower);
    def.room = watcher.room = follower_room_view(watcher.client.follower);
    watcher.commentary = commentary_create(&def);

    while (!watcher.failure.text[0] && !commentary_is_over(watcher.commentary) &&
           !interrupt_received()) {
        const double now = clock_seconds();
        broadcast_client_update(&watcher.client, now);
        check_trouble(&watcher, now);
        const FollowerStatus *status = watcher.status;
        if (status->connected && !status->seeking && !status->searching)
            read_command(&watcher);
        uv_sleep(1000 / TICK_HZ);
    }
    const bool failed = watcher.failure.text[0] && !commentary_is_over(watcher.commentary);
    commentary_destroy(watcher.commentary);
    broadcast_client_destroy(&watcher.client);
    jobs_finish();
    if (!failed)
        return EXIT_SUCCESS;
    error_within(&watcher.failure, "%s", watch->link.site);
    return error_report(PROGRAM, &watcher.failure);
}
