#include "client/cli/commands/commands.h"
#include "client/cli/results_csv.h"
#include "client/cli/store_choice.h"
#include "shared/store/result_json.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    RecordStore *store;
    json_t *rows; /* for CSV, whose header depends on them all; NULL prints JSON as it comes */
    size_t count;
} Listing;

static bool load_replay(RecordStore *store, const StoredResult *result, Replay *replay,
                        Error *error)
{
    Bytes bytes = {0};
    const bool loaded = store_result_replay(store, result, REPLAY_BYTES_MAX, &bytes, error) &&
                        replay_read_own(replay, bytes.data, bytes.size, error);
    free(bytes.data);
    return loaded;
}

/* A result whose replay cannot be read is still listed, without the figures that it would give. */
static json_t *graded_json(RecordStore *store, const StoredResult *result)
{
    if (!result->has_replay)
        return result_json(result, NULL, NULL);
    Error error;
    Replay replay = {0};
    char path[PATH_SIZE];
    char name[DIGEST_NAME_SIZE];
    text_format(path, sizeof path, "/replays/%s", replay_digest_name(name, result->replay));
    if ((!store->remote && !sqlite_store_result_path(store, result->replay, path, &error)) ||
        !load_replay(store, result, &replay, &error)) {
        error_within(&error, "the replay of result %" PRId64, result->id);
        error_report(PROGRAM ": warning", &error);
        return result_json(result, NULL, NULL);
    }
    CraneDebrief debrief;
    const bool crane = kit_game(replay.course->level.kit) == GAME_CRANE;
    if (crane)
        debrief = crane_debrief_of_replay(&replay);
    replay_destroy(&replay);
    return result_json(result, path, crane ? &debrief : NULL);
}

static void list_result(void *context, const StoredResult *result)
{
    Listing *listing = context;
    json_t *object = graded_json(listing->store, result);
    if (listing->rows) {
        json_array_append(listing->rows, object);
    } else {
        fputs(listing->count > 0 ? ",\n " : "[", stdout);
        json_dumpf(object, stdout, JSON_REAL_PRECISION(12));
    }
    listing->count++;
    json_decref(object);
}

int command_results(int argc, char **argv)
{
    StoreChoice choice = {0};
    ResultQuery query = {0};
    double cup = 0; /* too long for a whole option */
    bool as_csv = false;
    const Option options[] = {
        store_choice_data(&choice),
        store_choice_url(&choice),
        {"room", "R", "only that room's", .text = &query.room},
        {"cup", "N", "only that cup's", .real = &cup, .min = 1, .max = 9e15},
        {"csv", NULL, "print CSV, for a spreadsheet", .flag = &as_csv},
        {0},
    };
    const char *summary = "Prints every run of a server's heats, and the attempts that its rooms "
                          "have kept, as a\nJSON array, oldest first, with the grading of each "
                          "crane run. The server may be running.";
    const Usage usage = {PROGRAM " results", "", summary, 0, 0, options};
    options_parse(&usage, argc, argv);
    query.cup = (int64_t)cup;

    Error error;
    Listing listing = {.store = store_choice_open(choice, &usage, STORE_READ, &error),
                       .rows = as_csv ? json_array() : NULL};
    const bool listed =
        listing.store && store_results(listing.store, query, list_result, &listing, &error);
    store_close(listing.store);
    if (listed && as_csv)
        results_csv_write(stdout, listing.rows);
    else if (listed)
        puts(listing.count > 0 ? "]" : "[]");
    json_decref(listing.rows);
    if (listed && listing.count == 0)
        fprintf(stderr,
                PROGRAM ": no results%s%s: a room keeps its heats, and other runs with "
                        "\"keep-attempts = yes\"\n",
                query.room ? " in the room " : "", query.room ? query.room : "");
    return listed ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
