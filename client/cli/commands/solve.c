#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "client/cli/route_search.h"
#include "shared/course/tick_cost.h"
#include "shared/replay/input_script.h"

#include <stdlib.h>

int command_solve(int argc, char **argv)
{
    StringList settings = {0};
    double seconds = SEARCH_SECONDS;
    const char *skill_text = skill_name(SKILL_ACE);
    const Option options[] = {route_skill_option(&skill_text),
                              route_time_limit_option(&seconds),
                              course_set_option(&settings),
                              heavy_courses_option(),
                              {0}};
    const Usage usage = {
        PROGRAM " solve", "COURSE", "Prints an input script that finishes COURSE.", 1, 1, options};
    const StringList operands = options_parse(&usage, argc, argv);

    Error error;
    InputTrack track = {0};
    Skill skill = SKILL_ACE;
    Course *course = course_argument_open(&usage, operands.items[0], &settings, &error);
    const bool solved = course && route_find_skill(skill_text, &skill, &error) &&
                        route_search(course, skill, seconds, &track, &error);
    if (solved)
        script_write(stdout, kit_game(course->level.kit), &track);
    input_track_destroy(&track);
    course_release(course);
    return solved ? EXIT_SUCCESS : error_report(PROGRAM, &error);
}
