#include "client/view/screens/opening.h"

#include "client/view/screens/hosting.h"
#include "client/view/screens/theatre.h"
#include "shared/courses/catalogue.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

void open_course(Page *page, App *app, const char *course)
{
    Error error;
    Course *opened = course ? catalogue_open(course, &error) : NULL;
    const Visit visit = {.session = {.name = app_profile(app)->name}};
    if (opened || !course)
        app_show(app, hosting_screen(&visit, course));
    else
        menu_complain(&page->menu, &error);
    course_destroy(opened);
}

void open_replay(Page *page, App *app, const char *path)
{
    Error error;
    Replay replay;
    if (replay_load(&replay, path, &error))
        app_show(app, theatre_screen(&replay));
    else
        menu_complain(&page->menu, &error);
}

void open_file(Page *page, App *app, const char *path)
{
    const char *suffix = strrchr(path, '.');
    if (suffix && SDL_strcasecmp(suffix, REPLAY_SUFFIX) == 0)
        open_replay(page, app, path);
    else
        open_course(page, app, path);
}

bool typed_path(char out[PATH_SIZE], Field *field, Error *error)
{
    const char *text = field_trim(field);
    int length = (int)strlen(text);
    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text++;
        length -= 2;
    }
    size_t used = PATH_SIZE - FIELD_SIZE;
    const bool from_home = strncmp(text, "~/", 2) == 0 && uv_os_homedir(out, &used) == 0;
    snprintf(out + (from_home ? used : 0), FIELD_SIZE, "%.*s", length - from_home,
             text + from_home);
    return length > 0 || error_set(error, "Type the file's path, or drop the file on this window.");
}
