#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output.h"
#include "shared/base/options.h"
#include "shared/course/tick_cost.h"

#include <stdio.h>
#include <stdlib.h>

/* Names the course by its hash, since a replay can give its course any name. */
static void describe(const Replay *replay)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    fprintf(stderr, "verified on course %s, which the replay calls \"%s\"\n",
            course_hash_text(hash, replay->course->hash), replay->course->name);
}

int command_verify(int argc, char **argv)
{
    const char *summary = "Runs REPLAY again, and prints the result as JSON, as sim does. Fails, "
                          "with the reason,\nunless its inputs give all that it claims.";
    const Option options[] = {heavy_courses_option(), {0}};
    const Usage usage = {PROGRAM " verify", "REPLAY", summary, 1, 1, options};
    const StringList operands = options_parse(&usage, argc, argv);

    Error error;
    Replay replay;
    RunState state;
    const bool verified = replay_argument_open(&replay, operands.items[0], &state, &error);
    if (verified) {
        describe(&replay);
        output_print_result(&state, &replay.course->level);
    }
    replay_destroy(&replay);
    return verified ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
