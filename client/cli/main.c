#include "client/cli/commands/commands.h"
#include "shared/base/memory.h"
#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/platform/signals.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Command;

static const Command commands[] = {
    {"courses", command_courses, "list the built-in courses"},
    {"course", command_course, "check a course file and draw it, or generate one"},
    {"sim", command_sim, "run a course offline, and print the result"},
    {"solve", command_solve, "print an input script that finishes a course"},
    {"tuning", command_tuning, "print a course's tuning values"},
    {"verify", command_verify, "run a replay again, and check what it claims"},
    {"trace", command_trace, "print a replay tick by tick, as CSV"},
    {"report", command_report, "print a replay's debrief, or compare several, as HTML"},
    {"records", command_records, "print a server's records"},
    {"results", command_results, "print a server's heats and kept attempts"},
    {"prune", command_prune, "remove a server's old results"},
    {"backup", command_backup, "copy a server's data folder, even while it runs"},
    {"migrate", command_migrate, "copy a data folder into a PostgreSQL database"},
    {"key", command_key, "show, export or import your player key"},
    {"admin", command_admin, "manage a server of yours: players, bans, courses"},
    {"bot", command_bot, "join a server with real clients, and report on them"},
    {"status", command_status, "ask a server about itself, or find those on the LAN"},
    {"watch", command_watch, "follow a room as text or JSON"},
};

static void describe_commands(char *out, size_t size)
{
    text_copy(out, size, "Hawser without a window. Each command has its own --help.");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const size_t used = strlen(out);
        snprintf(out + used, size - used, "%s\n  %-23s %s", i == 0 ? "\n" : "", commands[i].name,
                 commands[i].summary);
    }
}

/* At exit, so that it also covers --help and --version. */
static void check_stdout(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    fprintf(stderr, PROGRAM ": cannot write to standard output: %s\n", strerror(errno));
    _Exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    atexit(check_stdout);
    signals_ignore_file_size_limit();
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argc - 1, argv + 1);

    char summary[2048];
    describe_commands(summary, sizeof summary);
    const Usage usage = {PROGRAM, "COMMAND", summary, 1, 1, NULL};
    const StringList operands = options_parse(&usage, argc > 1 ? 2 : argc, argv);
    options_refuse(&usage, "unknown command \"%s\"", operands.items[0]);
}
