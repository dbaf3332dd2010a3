#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"
#include "shared/course/tick_cost.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_SIZE = 32 };

/* With no more digits than it takes to read the same value back. Returns `out`. */
static const char *spell(char out[NUMBER_SIZE], double value)
{
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(out, NUMBER_SIZE, "%.*g", digits, value);
        if (strtod(out, NULL) == value)
            break;
    }
    return out;
}

static void print_tuning(const Level *level, bool explain)
{
    const char *before = "{";
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        if (key->game != kit_game(level->kit))
            continue;
        char value[NUMBER_SIZE];
        spell(value, tuning_get(&level->tuning, key));
        if (explain)
            printf("%-20s %-8s %s (%g to %g)\n", key->name, value, key->meaning, key->min,
                   key->max);
        else
            printf("%s\"%s\": %s", before, key->name, value);
        before = ", ";
    }
    if (!explain)
        puts("}");
}

int command_tuning(int argc, char **argv)
{
    StringList settings = {0};
    bool explain = false;
    const Option options[] = {
        course_set_option(&settings),
        heavy_courses_option(),
        {"explain", NULL, "print a table with meanings and ranges instead", .flag = &explain},
        {0},
    };
    const char *summary = "Prints every tuning value of COURSE as one JSON object.";
    const Usage usage = {PROGRAM " tuning", "COURSE", summary, 1, 1, options};
    const StringList operands = options_parse(&usage, argc, argv);

    Error error;
    Course *course = course_argument_open(&usage, operands.items[0], &settings, &error);
    if (!course)
        return error_report(PROGRAM, &error);
    print_tuning(&course->level, explain);
    course_release(course);
    return EXIT_SUCCESS;
}
