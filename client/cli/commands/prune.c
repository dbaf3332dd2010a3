#include "client/cli/commands/commands.h"
#include "client/cli/store_choice.h"
#include "shared/course/daily.h"
#include "shared/platform/clock.h"

#include <stdio.h>
#include <stdlib.h>

int command_prune(int argc, char **argv)
{
    StoreChoice choice = {0};
    const char *room = NULL;
    uint32_t days = UINT32_MAX;
    const Option options[] = {
        store_choice_data(&choice),
        store_choice_url(&choice),
        {"days", "N", "keep the results of the last N days", .whole = &days, .max = 36500},
        {"room", "R", "only that room's", .text = &room},
        {0},
    };
    const char *summary = "Removes old heats, cups and attempts, with their replays. Records stay. "
                          "The server\nmay be running.";
    const Usage usage = {PROGRAM " prune", "", summary, 0, 0, options};
    options_parse(&usage, argc, argv);
    if (days == UINT32_MAX)
        options_refuse(&usage, "say how much to keep, with --days N");

    /* Opening to write would make a store where there is none. */
    Error error;
    RecordStore *store = store_choice_open(choice, &usage, STORE_READ, &error);
    if (!store)
        return error_report(PROGRAM, &error);
    store_close(store);
    store = store_choice_open(choice, &usage, STORE_WRITE, &error);
    const int64_t before = clock_unix_time() - (int64_t)days * DAY_SECONDS;
    size_t removed = 0;
    const bool pruned = store && store_prune_results(store, room, before, &removed, &error);
    store_close(store);
    if (!pruned)
        return error_report(PROGRAM, &error);
    printf("{\"removed\": %zu}\n", removed);
    return EXIT_SUCCESS;
}
