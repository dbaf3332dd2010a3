#include "client/cli/commands/commands.h"
#include "shared/base/options.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

static void print_row(const char *name, const char *kit, const char *par, const char *title)
{
    printf("%-18s %-8s %9s  %s\n", name, kit, par, title);
}

static void print_course(const Course *course)
{
    const uint32_t par_ms = kept_routes_par(course);
    char time[TIME_TEXT_SIZE];
    print_row(course->name, kit_name(course->level.kit), par_ms > 0 ? text_time(time, par_ms) : "-",
              course->title);
}

int command_courses(int argc, char **argv)
{
    const char *summary = "Lists the built-in courses. Par is the fastest bot's time.";
    const Usage usage = {PROGRAM " courses", "", summary, 0, 0, NULL};
    options_parse(&usage, argc, argv);
    print_row("COURSE", "KIT", "PAR", "TITLE");
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        print_course(course);
        course_release(course);
    }
    return EXIT_SUCCESS;
}
