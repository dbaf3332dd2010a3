#include "client/cli/commands/commands.h"
#include "shared/base/options.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const RecordStore *store;
    size_t count;
} Listing;

static void print_record(void *context, const Record *record)
{
    Listing *listing = context;
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char hash[17];
    char path[PATH_SIZE];
    Error unused;
    snprintf(hash, sizeof hash, "%016" PRIx64, record->hash);
    const bool has_path = sqlite_store_replay_path(listing->store, record, path, &unused);
    json_t *object = json_object();
    json_object_set_new(object, "course", json_string(record->course_name));
    json_object_set_new(object, "name", json_string(record->author.name));
    json_object_set_new(object, "time_ms", json_integer(record->time_ms));
    json_object_set_new(object, "bot", json_boolean(record->author.bot));
    json_object_set_new(object, "replay", has_path ? json_string(path) : NULL);
    json_object_set_new(object, "place", json_integer(record->place));
    json_object_set_new(object, "hash", json_string(hash));
    json_object_set_new(object, "key", json_string(key_text(key, record->author.key)));
    json_object_set_new(object, "date", json_integer(record->author.date));
    json_object_set_new(object, "course_hash",
                        json_string(course_hash_text(course, record->course)));
    json_object_set_new(object, "physics", json_integer(record->physics));
    json_object_set_new(object, "id", json_integer(record->id));
    fputs(listing->count++ > 0 ? ",\n " : "[", stdout);
    json_dumpf(object, stdout, 0);
    json_decref(object);
}

int command_records(int argc, char **argv)
{
    const char *data = NULL;
    RecordQuery query = {0};
    const Option options[] = {
        {"data", "DIR", "the server's folder (default: ~/.local/share/hawser/server)",
         .text = &data},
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
    char usual[PATH_SIZE];
    if (!data && !fs_user_path(usual, FOLDER_DATA, "server", &error))
        return error_report(PROGRAM, &error);
    RecordStore *store = sqlite_store_open(data ? data : usual, STORE_READ, &error);
    Listing listing = {.store = store};
    const bool listed = store && store_records(store, query, print_record, &listing, &error);
    store_close(store);
    if (!listed)
        return error_report(PROGRAM, &error);
    puts(listing.count > 0 ? "]" : "[]");
    return EXIT_SUCCESS;
}
