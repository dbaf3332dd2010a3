#include "shared/store/sqlite/backup.h"
#include "client/cli/commands/commands.h"
#include "shared/base/options.h"
#include "shared/platform/file_system.h"
#include "shared/platform/signals.h"

#include <stdio.h>
#include <stdlib.h>

int command_backup(int argc, char **argv)
{
    const char *data = NULL;
    const char *output = NULL;
    const Option options[] = {
        {"data", "DIR", "the server's folder (default: ~/.local/share/hawser/server)",
         .text = &data},
        {"output", "DIR", "a new or empty folder for the copy", .text = &output},
        {0},
    };
    const char *summary =
        "Copies a server's records, results, replays, key and bans. The server may "
        "be running.\nThe copy is itself a data folder.";
    const Usage usage = {PROGRAM " backup", "", summary, 0, 0, options};
    options_parse(&usage, argc, argv);
    if (!output || !*output)
        options_refuse(&usage, "say where the copy goes, with --output DIR");

    Error error;
    char usual[PATH_SIZE];
    if (!data && !fs_user_path(usual, FOLDER_DATA, "server", &error))
        return error_report(PROGRAM, &error);
    interrupt_catch();
    BackupReport report;
    if (!backup_make(data ? data : usual, output, interrupt_received, &report, &error))
        return error_report(PROGRAM, &error);
    if (report.missing_replays > 0)
        fprintf(stderr, "warning: records or results whose replay is not in the data folder: %zu\n",
                report.missing_replays);
    if (!report.has_key)
        fputs("warning: the data folder has no server.key\n", stderr);
    printf("{\"records\": %zu, \"missing_replays\": %zu, \"bans\": %zu, \"key\": %s, "
           "\"results\": %zu}\n",
           report.records, report.missing_replays, report.bans, report.has_key ? "true" : "false",
           report.results);
    return EXIT_SUCCESS;
}
