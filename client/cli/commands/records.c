#include "client/cli/commands/commands.h"
#include "client/cli/store_choice.h"
#include "shared/store/record_json.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const RecordStore *store;
    size_t count;
} Listing;

static void print_record(void *context, const Record *record)
{
    Listing *listing = context;
    char path[PATH_SIZE];
    text_format(path, sizeof path, "/replays/%" PRId64 REPLAY_SUFFIX, record->id);
    const bool has_path = listing->store->remote ||
                          sqlite_store_replay_path(listing->store, record, path, &(Error){0});
    json_t *object = record_json(record, has_path ? path : NULL);
    fputs(listing->count++ > 0 ? ",\n " : "[", stdout);
    json_dumpf(object, stdout, 0);
    json_decref(object);
}

int command_records(int argc, char **argv)
{
    StoreChoice choice = {0};
    RecordQuery query = {0};
    const Option options[] = {
        store_choice_data(&choice),
        store_choice_url(&choice),
        {"top", "N", "only the first N of each board", .whole = &query.top, .min = 1, .max = 1e9},
        {"any-physics", NULL, "also those set under other physics versions",
         .flag = &query.any_physics},
        {0},
    };
    const char *summary = "Prints a server's records as a JSON array, board by board, fastest "
                          "first.\nThe server may be running.";
    const Usage usage = {PROGRAM " records", "", summary, 0, 0, options};
    options_parse(&usage, argc, argv);

    Error error;
    RecordStore *store = store_choice_open(choice, &usage, STORE_READ, &error);
    Listing listing = {.store = store};
    const bool listed = store && store_records(store, query, print_record, &listing, &error);
    store_close(store);
    if (!listed)
        return error_report(PROGRAM, &error);
    puts(listing.count > 0 ? "]" : "[]");
    return EXIT_SUCCESS;
}
