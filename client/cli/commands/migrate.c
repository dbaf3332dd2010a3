#include "client/cli/commands/commands.h"
#include "client/cli/released_bans.h"
#include "client/cli/store_choice.h"
#include "shared/platform/file_system.h"
#include "shared/store/memory_store.h"
#include "shared/store/postgres/import.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <stdio.h>
#include <stdlib.h>

static void print_report(const ImportReport *report)
{
    if (report->taken_names > 0)
        fprintf(stderr, "warning: names that stay with another player in the database: %zu\n",
                report->taken_names);
    if (report->missing_replays > 0)
        fprintf(stderr, "warning: records or results whose replay is not in the data folder: %zu\n",
                report->missing_replays);
    printf("{\"records\": %zu, \"names\": %zu, \"results\": %zu, \"entries\": %zu, "
           "\"skipped\": %zu, \"taken_names\": %zu, \"missing_replays\": %zu}\n",
           report->records, report->names, report->results, report->entries, report->skipped,
           report->taken_names, report->missing_replays);
}

static bool copy_folder(RecordStore *store, const char *folder, ImportReport *report, Error *error)
{
    RecordStore *source = sqlite_store_open(folder, STORE_READ, error);
    RecordStore *bans = memory_store_create();
    const bool copied = source && released_bans_read(bans, folder, error) &&
                        postgres_store_import(store, source, report, error) &&
                        postgres_store_import(store, bans, report, error);
    store_close(bans);
    store_close(source);
    return copied;
}

int command_migrate(int argc, char **argv)
{
    StoreChoice from = {0}, to = {0};
    const Option options[] = {store_choice_data(&from), store_choice_url(&to), {0}};
    const char *summary = "Copies a data folder's records, replays, names, bans and results into a "
                          "database.\nThe folder stays as it is. Running it again copies only "
                          "what is new.";
    const Usage usage = {PROGRAM " migrate", "", summary, 0, 0, options};
    options_parse(&usage, argc, argv);
    if (!to.url)
        options_refuse(&usage, "say which database, with --store postgresql://...");

    Error error;
    ImportReport report = {0};
    RecordStore *store = store_choice_open(to, &usage, STORE_WRITE, &error);
    char usual[PATH_SIZE];
    const bool copied = store &&
                        (from.data || fs_user_path(usual, FOLDER_DATA, "server", &error)) &&
                        copy_folder(store, from.data ? from.data : usual, &report, &error);
    store_close(store);
    if (!copied)
        return error_report(PROGRAM, &error);
    print_report(&report);
    return EXIT_SUCCESS;
}
