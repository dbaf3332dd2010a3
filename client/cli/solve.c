#include "client/cli/commands.h"
#include "client/cli/course_argument.h"
#include "client/cli/route_search.h"
#include "shared/files/script.h"

#include <stdlib.h>

int command_solve(int argc, char **argv)
{
    Words settings = {0};
    double seconds = SEARCH_SECONDS;
    const Option options[] = {route_time_limit_option(&seconds), course_set_option(&settings), {0}};
    const Usage usage = {
        PROGRAM " solve", "COURSE", "Prints an input script that finishes COURSE.", 1, 1, options};
    const Words operands = options_parse(&usage, argc, argv);

    Error error;
    Tape tape = {0};
    Course *course = course_argument_open(&usage, operands.items[0], &settings, &error);
    const bool solved = course && route_search(course, seconds, &tape, &error);
    if (solved)
        script_write(stdout, kit_game(course->level.kit), &tape);
    tape_destroy(&tape);
    course_destroy(course);
    return solved ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
