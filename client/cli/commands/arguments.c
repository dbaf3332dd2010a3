#include "client/cli/commands/arguments.h"

#include "shared/course/builtin/catalogue.h"
#include "shared/course/tick_cost.h"

#include <string.h>

Option course_set_option(StringList *settings)
{
    return (Option){"set", "KEY=VALUE", "change a tuning value; may be repeated", .list = settings};
}

static bool read_value(const char *text, double *value)
{
    *value = strcmp(text, "true") == 0;
    return *value == 1 || strcmp(text, "false") == 0 || text_to_number(text, value);
}

static bool apply_setting(Course *course, const char *setting, Error *error)
{
    const char *equals = strchr(setting, '=');
    double value = 0;
    if (!equals || !read_value(equals + 1, &value))
        return error_set(error, "\"%s\" is not a key and a number, like gravity=9.8", setting);
    char key[64];
    text_format(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    return course_tune(course, key, value, error);
}

static bool apply_settings(Course *course, const StringList *settings, Error *error)
{
    for (int i = 0; i < settings->count; i++)
        if (!apply_setting(course, settings->items[i], error))
            return false;
    return settings->count == 0 ||
           (course_finalize(course, error) && tick_cost_check_own(&course->level, error));
}

Course *course_argument_open(const Usage *usage, const char *name_or_path,
                             const StringList *settings, Error *error)
{
    Course *course = catalogue_open(name_or_path, error);
    if (course)
        warnings_print(&course->warnings);
    if (course && !apply_settings(course, settings, error)) {
        course_release(course);
        options_refuse(usage, "--set: %s", error->text);
    }
    return course;
}

bool replay_argument_open(Replay *replay, const char *path, RunState *state, Error *error)
{
    return replay_load(replay, path, error) &&
           (replay_verify(replay, state, error) || error_within(error, "%s", path));
}
