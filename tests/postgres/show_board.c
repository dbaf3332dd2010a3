/* show_board HOST:PORT: prints the bots' board as a server sends it to a spectator of its first
 * room: the total, and then a line for each leader. */
#include "client/net/session.h"
#include "shared/platform/clock.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_USAGE;
    Error error;
    const SessionConfig config = {.address = argv[1], .name = "Watcher", .spectator = true};
    Session *session = session_create(&config, clock_seconds(), &error);
    if (!session)
        return error_report(argv[0], &error);
    const SessionStatus *status = session_status(session);
    const Leaderboard *board = &status->board.bots;
    for (; status->state != SESSION_FAILED && board->total == 0; clock_sleep(0.005))
        session_update(session, clock_seconds());
    printf("total %u\n", board->total);
    for (int i = 0; i < board->count; i++)
        printf("%s %u\n", board->top[i].name, board->top[i].time_ms);
    session_destroy(session);
    return EXIT_SUCCESS;
}
