#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "client/cli/report/report_html.h"

static bool write_report(const Replay *replay, const char *path, Error *error)
{
    FILE *file = output_open(path, "the debrief", error);
    if (!file)
        return false;
    report_write_html(file, replay);
    return output_close(file, path, "the debrief", error);
}

int command_report(int argc, char **argv)
{
    const char *summary = "Verifies REPLAY, and prints its debrief: one HTML page, with plots.";
    return replay_argument_convert(PROGRAM " report", summary, write_report, argc, argv);
}
